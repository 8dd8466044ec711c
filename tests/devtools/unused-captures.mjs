// Prints, as JSON, each captured variable that DevTools' context analysis finds unused.
// Usage: node unused-captures.mjs SNAPSHOT
import { openSnapshot } from './engine.mjs';

const { scopes } = (await openSnapshot(process.argv[2])).analyzeContexts();
const fields = scopes.flatMap(scope => scope.contexts).flatMap(context => context.deadFields);
console.log(JSON.stringify(fields.map(({ name, retainedSize }) => ({ name, size: retainedSize }))));

// Usage: node generate.js PROGRAM
// Writes generated/ from the program's table of commands: the table, its types and the ES module.
'use strict';

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

/**
 * @typedef {{name: string, kind: string, help: string, choices: string[], is_positional: boolean,
 *   is_required: boolean, is_list: boolean, takes_pairs: boolean}} Parameter
 * @typedef {{name: string, help: string, parameters: Parameter[], result: string}} Command
 * @typedef {{key: string, type: string, is_list: boolean, is_nullable: boolean,
 *   is_optional: boolean}} Key
 */

/** These need a process of their own, or Python. */
const NOT_IN_THE_API = ['capture', 'explore', 'mcp', 'rpc'];
/** @type {Record<string, string[] | undefined>} */
const FUNCTION_NAMES = {
  check: ['check', 'checkBudgets'],
  export: ['exportTables'],
  leaks: ['leaks', 'findLeaks'],
  nodes: [], // It has only text, which run() gives.
};
/** @type {Record<string, string | undefined>} */
const PARAMETER_TYPES = {
  flag: 'boolean',
  text: 'string',
  count: 'number | bigint',
  size: 'number | string',
  number: 'number',
  input: 'string | URL',
  output: 'string | URL',
};
/** @type {Record<string, string | undefined>} */
const KEY_TYPES = { any: 'any', boolean: 'boolean', integer: 'number', number: 'number', text: 'string' };

/** @param {string} name */
const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
/** @param {string} text */
const comment = (text) => `/** ${text.replaceAll('*/', '*\\/')} */`;
/** @param {Command} command */
const functionsOf = ({ name }) => FUNCTION_NAMES[name] ?? [name];
/** @param {Command} command */
const optionsName = ({ name }) => `${camelCase(`_${name}`)}Options`;
/** @param {Command} command */
const positionalsOf = ({ parameters }) => parameters.filter((one) => one.is_positional);

/** @param {Parameter} parameter */
function valueType({ kind, choices, is_positional }) {
  if (choices.length > 0) return choices.map((choice) => `'${choice}'`).join(' | ');
  return kind === 'text' && is_positional ? 'string | Id' : PARAMETER_TYPES[kind];
}

/** @param {Parameter} parameter */
function parameterType(parameter) {
  const type = valueType(parameter);
  const pairs = parameter.takes_pairs ? ' | Record<string, number>' : '';
  return parameter.is_list ? `${type} | readonly (${type})[]${pairs}` : type;
}

/** @param {Key} key */
function keyDeclaration({ key, type, is_list, is_nullable, is_optional }) {
  const item = type === 'integer' && /(^|_)ids?$/.test(key) ? 'Id' : (KEY_TYPES[type] ?? type);
  const value = item + (is_list ? '[]' : '') + (is_nullable ? ' | null' : '');
  return `  ${key}${is_optional ? '?' : ''}: ${value};\n`;
}

/** @param {Command} command */
function optionsDeclaration(command) {
  const members = command.parameters.map(
    (one) => `  ${comment(one.help)}\n  ${camelCase(one.name)}?: ${parameterType(one)};\n`,
  );
  return `export interface ${optionsName(command)} extends CallOptions {\n${members.join('')}}\n`;
}

/**
 * The ways to call a command: with its positional parameters, without those that are optional, with
 * a last list spread out, or with all of them among the options.
 * @param {Command} command
 */
function signatures(command) {
  const positionals = positionalsOf(command);
  const options = optionsName(command);
  /** @param {Parameter[]} list */
  const declare = (list) => list.map((one) => `${one.name}_: ${parameterType(one)}, `).join('');
  const forms = [positionals, positionals.filter((one) => one.is_required), []].map(
    (list) => `${declare(list)}options${list.length || !positionals.length ? '?' : ''}: ${options}`,
  );
  const last = positionals.at(-1);
  if (last?.is_list) {
    const start = `${declare(positionals.slice(0, -1))}...${last.name}`;
    const items = `(${valueType(last)})[]`;
    forms.push(`${start}: ${items}`, `${start}: [...${items}, ${options}]`);
  }
  return [...new Set(forms)].map((form) => `(${form}): Promise<${command.result}>;`);
}

/**
 * @param {Command[]} commands
 * @param {Record<string, Key[]>} types
 */
function declarations(commands, types) {
  /** @param {(name: string, signature: string, help: string) => string} declare */
  const eachSignature = (declare) =>
    commands.flatMap((command) =>
      functionsOf(command).flatMap((name) =>
        signatures(command).map((one) => declare(name, one, comment(command.help))),
      ),
    );
  return [
    `import type { CallOptions, Id } from '../types/index.js';\n`,
    ...Object.entries(types).map(
      ([name, keys]) => `export interface ${name} {\n${keys.map(keyDeclaration).join('')}}\n`,
    ),
    ...commands.map(optionsDeclaration),
    'export interface Commands {',
    ...commands.map((one) => `  ${one.name}: { options: ${optionsName(one)}; result: ${one.result} };`),
    '}\n\nexport interface CommandMethods {',
    ...eachSignature((name, signature, help) => `  ${help}\n  ${name}${signature}`),
    '}\n',
    ...eachSignature((name, signature, help) => `${help}\nexport function ${name}${signature}`),
  ].join('\n');
}

/** @param {Command} command */
function tableEntry(command) {
  return {
    name: command.name,
    functions: functionsOf(command),
    positionals: positionalsOf(command).map((one) => ({ name: one.name, isList: one.is_list })),
    paths: command.parameters
      .filter(({ kind }) => kind === 'input' || kind === 'output')
      .map(({ name }) => name),
  };
}

/** @type {{commands: Command[], types: Record<string, Key[]>}} */
const table = JSON.parse(execFileSync(process.argv[2], ['commands', '--json'], { encoding: 'utf8' }));
const commands = table.commands.filter(({ name }) => !NOT_IN_THE_API.includes(name));
const folder = path.join(__dirname, '..', 'generated');
fs.mkdirSync(folder, { recursive: true });
fs.writeFileSync(path.join(folder, 'commands.json'), JSON.stringify(commands.map(tableEntry)));
fs.writeFileSync(path.join(folder, 'api.d.ts'), declarations(commands, table.types));
// Node cannot find the names that a CommonJS module makes in a loop.
const names = Object.keys(require('../lib/index.js')).join(', ');
fs.writeFileSync(
  path.join(folder, 'index.mjs'),
  `import api from '../lib/index.js';\n\nexport const { ${names} } = api;\nexport default api;\n`,
);

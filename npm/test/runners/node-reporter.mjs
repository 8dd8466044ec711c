export default async function* (events) {
  const results = [];
  for await (const { type, data } of events) {
    if (!['test:pass', 'test:fail'].includes(type) || data.skip) continue;
    results.push({ name: data.name, failure: data.details.error?.message });
  }
  yield JSON.stringify(results);
}

// Values of every sort, in the global `planted`.
// In Node: values.cjs OUT [numbers], which also writes OUT.json with what console.log shows.
'use strict';

(() => {
  const fresh = text => JSON.parse(JSON.stringify(text));
  class Request {
    constructor(id, url, res) {
      this.id = id;
      if (url) this.url = url;
      this.res = res;
      this.secure = id % 2 === 0;
      this.seconds = id + 0.5;
    }
  }
  class Route {
    constructor(name, size) {
      this.name = name;
      this.steps = Array.from({ length: size }, () => ({ name }));
    }
  }

  const cycle = { name: 'outer', inner: { name: 'inner' } };
  cycle.inner.outer = cycle;
  const pruned = { gone: 'x', kept: 'y', count: 3 };
  delete pruned.gone;
  const shrunk = new Map(['a', 'b', 'c'].map(key => [key, key.toUpperCase()]));
  shrunk.delete('b');
  const pushed = [];
  for (const item of ['p', 'q']) pushed.push(item);
  const key = { role: 'key' };

  globalThis.planted = {
    plain: {
      keywords: { yes: true, no: false, nothing: null, unset: undefined },
      texts: { empty: '', word: 'hello', accents: 'größe', cjk: '日本語', lines: 'a\nb' },
      joined: { text: fresh('the first half, and ') + fresh('the second half') },
      list: ['a', null, true, { b: 'c' }, ['d']],
      pushed,
      empties: { list: [], object: {}, nested: [[], {}] },
      names: { 'a b': 'spaced', 'x.y': 'dotted', $ok: 'quoted' },
      map: new Map([['ann', { plan: 'pro' }], ['bob', { plan: 'free' }]]),
      shrunk,
      byObject: new Map([[key, 'value']]),
      set: new Set().add('x').add('y'),
      copiedSet: new Set(['x', 'y']),
      numbers: { small: 42, negative: -7, fraction: 3.25, large: 2 ** 40, zero: 0 },
      mixed: ['a', 1, 'b', 2.5],
      counts: new Map([['a', 1], ['b', 2]]),
      byNumber: new Map([[1, 'one'], [2, 'two']]),
      flags: new Map([['on', true], ['off', false], ['none', null]]),
      instance: new Request(1, '/a', null),
    },
    pruned,
    cycle,
    integers: [1, 2, 3],
    fractions: [1.5, 2.5],
    integerSet: new Set([1, 2, 3]),
    holey: Object.assign([], { 0: 'first', 3: 'last' }),
    odd: { run() {}, tag: Symbol('tag'), get lazy() { return 1; }, when: new Date(0), big: 10n },
    long: fresh('0123456789'.repeat(10000)),
    slice: fresh('a long text to take a slice from, '.repeat(3)).slice(2, 40),
    paths: Array.from({ length: 50 }, (_, i) => fresh(`/home/folder-number-${i}/index.js`).slice(0, -9) + '/node_modules'),
    requests: [
      new Request(10, '/a', { statusCode: 200 }),
      new Request(11, null, { statusCode: 404 }),
      new Request(12, '/c', null),
    ],
    routes: new Map([['small', new Route('small', 1)], ['large', new Route('large', 100)]]),
    spare: new Route('spare', 10),
  };
})();

if (typeof require === 'function') {
  const [out, numbers] = process.argv.slice(2);
  require('node:v8').writeHeapSnapshot(out, { exposeNumericValues: Boolean(numbers) });
  const { inspect } = require('node:util');
  const shown = Object.entries(globalThis.planted.plain).map(([name, value]) => [name, inspect(value)]);
  require('node:fs').writeFileSync(`${out}.json`, JSON.stringify(Object.fromEntries(shown)));
}

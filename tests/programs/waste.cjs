// A program that can waste memory in each way that heapsnap knows, or do the same work lean.
// In Node: waste.cjs OUT FOLDER [WAY...], where FOLDER has the files that test_waste.py writes.
// In a page: call plant([WAY...]).
'use strict';

function plant(wasteful, load) {
  const COUNT = 4000;
  const fresh = text => JSON.parse(JSON.stringify(text));
  const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));

  class Order {
    constructor(id, status) {
      this.id = id;
      this.status = status;
    }
  }
  class Shop {
    constructor(id, settings) {
      this.id = id;
      this.settings = settings;
    }
  }
  class Widget {
    constructor(id, fat) {
      this.id = id;
      this.listeners = fat ? new Map() : null;
      this.children = fat ? [] : null;
      this.options = fat ? Object.create(null) : null;
      this.queue = fat ? [] : null;
      this.queue?.push(this);
      this.queue?.shift();
    }
  }

  const ways = {
    strings(fat) {
      const statuses = many(5, i => `the parcel is waiting at depot number ${i}`.repeat(3)).map(fresh);
      return many(COUNT, i => new Order(i, fat ? fresh(statuses[i % 5]) : statuses[i % 5]));
    },
    slices(fat) {
      return many(30, i => {
        const title = fresh(`the title of page ${i}`.padEnd(20000, ' and more')).slice(0, 30);
        return fat ? title : structuredClone(title);
      });
    },
    objects(fat) {
      const make = () => ({ currency: 'EUR', locale: 'de', tax: { mode: 'gross', zones: ['eu', 'ch'] } });
      const shared = make();
      return many(COUNT, i => new Shop(i, fat ? make() : shared));
    },
    empties: fat => many(COUNT, i => new Widget(i, fat)),
    holes(fat) {
      return many(100, i => {
        const seats = fat ? new Array(1000) : new Map();
        if (fat && i % 2) seats.fill(null);
        for (const seat of [i, 500, 999]) {
          if (fat) seats[seat] = { id: seat };
          else seats.set(seat, { id: seat });
        }
        return seats;
      });
    },
    dictionaries(fat) {
      return many(COUNT, id => {
        if (!fat) return { id, name: 'n' + id, open: true };
        const row = { draft: true, id, name: 'n' + id, open: true };
        delete row.draft;
        return row;
      });
    },
    captures(fat) {
      return many(50, i => {
        let rows = many(500, j => ({ id: j }));
        const count = () => rows.length + i;
        const total = count();
        if (!fat) rows = null;
        return () => total;
      });
    },
    packages: fat => load && [load('tables'), load(fat ? 'report/node_modules/tables' : 'tables')],
    map: fat => load?.(fat ? 'mapped.js' : 'unmapped.js'),
    comments: fat => load?.(fat ? 'commented.js' : 'bare.js'),
    wide: fat => load?.(fat ? 'wide.js' : 'escaped.js'),
  };
  // These only look like waste.
  globalThis.innocent = {
    lines: many(20, i => fresh(many(50, j => `line ${i}.${j} `.padEnd(300, 'x')).join('\n')).split('\n')),
    rows: many(200, i => [fresh(`row ${i}`), ...many(100, j => i + j)]),
    counts: many(50, i => new Array(1000).fill(i)),
    points: many(COUNT, i => ({ unit: 'm', x: i, y: 2 * i })),
    tokens: new Set(many(COUNT, () => ({ kind: 'token' }))),
  };
  globalThis.planted = {};
  for (const [way, make] of Object.entries(ways)) globalThis.planted[way] = make(wasteful.includes(way));
}

if (typeof require === 'function') {
  const [out, folder, ...wasteful] = process.argv.slice(2);
  plant(wasteful, name => require(`${folder}/node_modules/${name}`));
  require('node:v8').writeHeapSnapshot(out);
}

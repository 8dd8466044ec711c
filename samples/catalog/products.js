// The cache of server.js. With --lean, it follows the advice of `heapsnap waste`.
'use strict';

const lean = process.argv.includes('--lean');
const cache = new Map();
const known = new Map();

function shared(value) {
  const key = JSON.stringify(value);
  if (!known.has(key)) known.set(key, Object.freeze(value));
  return known.get(key);
}

class Product {
  constructor({ price, page, terms, shipping }) {
    const title = page.slice('<title>'.length, page.indexOf('</title>'));
    this.title = lean ? structuredClone(title) : title;
    this.price = price;
    this.terms = lean ? shared(terms) : terms;
    this.shipping = lean ? shared(shipping) : shipping;
    this.watchers = lean ? null : new Set();
  }
}

exports.remember = (url, response) => {
  cache.set(url, new Product(JSON.parse(response)));
};

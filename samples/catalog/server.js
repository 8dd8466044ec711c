// A shop's server that does not leak, but takes far more memory than it needs.
//
// Usage: node server.js OUT [--lean]
// Serves 2,000 requests, and writes a snapshot to OUT.
'use strict';
const v8 = require('node:v8');

const products = require('./products.js');

const DEPARTMENTS = ['garden', 'kitchen', 'garden', 'toys'];

// Stands in for the supplier's API.
function fetchProduct(department, number) {
  return JSON.stringify({
    price: 5 + (number % 40),
    page: `<title>Article ${number} for the ${department}</title>${'<p>Well made.</p>'.repeat(200)}`,
    terms: 'Unused goods can be returned within 30 days. '.repeat(12),
    shipping: { carrier: department === 'garden' ? 'freight' : 'post', zones: ['EU', 'UK', 'CH'] },
  });
}

for (let number = 0; number < 2000; number++) {
  const department = DEPARTMENTS[number % DEPARTMENTS.length];
  products.remember(`/${department}/${number}`, fetchProduct(department, number));
}
v8.writeHeapSnapshot(process.argv[2], { exposeNumericValues: true });

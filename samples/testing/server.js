// Serves app.js, leak and all, on a free port.
'use strict';
const http = require('node:http');
const { handleRequest } = require('./app.js');

const server = http.createServer((request, response) => response.end(handleRequest(request.url)));

server.listen(0, '127.0.0.1', () => {
  globalThis.port = server.address().port;
});

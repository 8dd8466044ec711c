// Listens for the explorer, since WebAssembly cannot. The answers and the guards are the program's.
'use strict';

const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');

/** @typedef {{port: number, opensBrowser: boolean, longestBody: number}} Service */
/**
 * @typedef {object} Site
 * @property {(port: number) => string} url
 * @property {(request: {method: string, target: string, host: string, body: string}) =>
 *   {status: number, headers: [string, string][], body: Buffer}} respond
 */

/** @param {string} url */
function openBrowser(url) {
  const opener = { darwin: 'open', win32: 'explorer' }[String(process.platform)] ?? 'xdg-open';
  // The address has been printed, which will do where there is no browser.
  spawn(opener, [url], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}

/**
 * @param {Service} service
 * @param {Site} site
 */
async function serveSite({ port, opensBrowser, longestBody }, site) {
  const server = http.createServer((request, response) => {
    /** @type {Buffer[]} */
    const pieces = [];
    let size = 0;
    request.on('data', (piece) => {
      size += piece.length;
      if (size <= longestBody) pieces.push(piece);
      else if (!response.headersSent) response.writeHead(413, { connection: 'close' }).end();
    });
    request.on('end', () => {
      if (response.headersSent) return;
      const { status, headers, body } = site.respond({
        method: request.method ?? '',
        target: request.url ?? '',
        host: request.headers.host ?? '',
        body: Buffer.concat(pieces).toString(),
      });
      response.writeHead(status, { ...Object.fromEntries(headers), 'Content-Length': body.length });
      response.end(body);
    });
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const url = site.url(/** @type {import('node:net').AddressInfo} */ (server.address()).port);
  fs.writeSync(1, `${url}\n`);
  fs.writeSync(2, 'The explorer is at that address. Press Ctrl-C to stop it.\n');
  if (opensBrowser) openBrowser(url);
}

module.exports = { serveSite };

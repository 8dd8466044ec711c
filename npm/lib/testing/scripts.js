// Keeps the scripts whose text is on no disk, so that a finding can show their lines: those that a
// runner compiled as it loaded them, and those that a page fetched.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { unescape } = require('node:querystring');

/** @typedef {{scriptId: string, url: string, hash: string, sourceMapURL?: string}} Script */
/**
 * @typedef {object} Inspector
 * @property {(method: any, params?: object) => Promise<any>} send
 * @property {(event: 'Debugger.scriptParsed', listener: (script: Script) => void) => unknown} on
 */

const LONGEST_NAME = 100;

/**
 * @param {string} folder
 * @param {string} url
 * @param {string} text
 */
function keep(folder, url, text) {
  const names = unescape(url.replace(/[?#].*/s, '').replace(/\/$/, '/index.html'))
    .split(/[\\/]/)
    .filter((name) => /[^.]/.test(name))
    .map((name) => name.replace(/[:*?"<>|\p{Cc}]/gu, '_').slice(-LONGEST_NAME));
  const file = path.join(folder, ...names);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

/**
 * Gives whether any of the scripts has a source map.
 * @param {Inspector} inspector
 * @param {string} folder
 * @param {(script: Script) => boolean} isWanted
 * @param {(script: Script) => Promise<{url: string, text: string} | undefined>} [linkedMap]
 */
async function saveScripts(inspector, folder, isWanted, linkedMap) {
  /** @type {Map<string, Script>} */
  const scripts = new Map();
  inspector.on('Debugger.scriptParsed', (script) => {
    if (script.url && isWanted(script)) scripts.set(script.url + script.hash, script);
  });
  await Promise.all([
    inspector.send('Debugger.enable'),
    inspector.send('Debugger.setSkipAllPauses', { skip: true }),
  ]);
  let hasMaps = false;
  for (const script of [...scripts.values()]) {
    // A script that nothing uses may be collected meanwhile.
    const { scriptId, url, sourceMapURL } = script;
    const reply = await inspector.send('Debugger.getScriptSource', { scriptId }).catch(() => {});
    if (!reply) continue;
    // Several scripts can have one URL.
    const own = path.join(folder, scriptId);
    keep(own, url, reply.scriptSource);
    const isInline = sourceMapURL?.startsWith('data:');
    const map = sourceMapURL && !isInline ? await linkedMap?.(script) : undefined;
    if (map) keep(own, map.url, map.text);
    hasMaps ||= Boolean(isInline || map);
  }
  await inspector.send('Debugger.disable');
  return hasMaps;
}

module.exports = { saveScripts };

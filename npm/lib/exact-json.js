'use strict';

const { randomUUID } = require('node:crypto');

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/**
 * As JSON.parse, but an integer that a number cannot hold becomes a bigint. Node 20 does not show
 * a reviver the source of a number, so such integers are first put in marked strings.
 * @param {string} text
 */
function parseExactly(text) {
  if (!/[:,[]-?\d{16}/.test(text)) return JSON.parse(text);
  const mark = randomUUID();
  const marked = text.replace(STRING_OR_NUMBER, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${mark}${token}"` : token,
  );
  return JSON.parse(marked, (_, value) =>
    typeof value === 'string' && value.startsWith(mark) ? BigInt(value.slice(mark.length)) : value,
  );
}

module.exports = { parseExactly };

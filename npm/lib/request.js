// From a function's arguments to a command's request.
'use strict';

const path = require('node:path');
const { fileURLToPath } = require('node:url');
const { UsageError } = require('./errors.js');

/** @typedef {{name: string, isList: boolean}} Positional */
/** @typedef {{name: string, functions: string[], positionals: Positional[], paths: string[]}} Command */

/**
 * Jest's tests have classes of their own, so this does not use instanceof.
 * @param {any} value
 * @returns {value is URL}
 */
const isUrl = (value) => typeof value?.href === 'string' && typeof value.protocol === 'string';

/** @param {unknown} value */
const isRecord = (value) =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !isUrl(value);

/**
 * Positional parameters come first, in order, and then perhaps the options. A list is one array,
 * or takes the arguments that the others leave.
 * @param {Command} command
 * @param {unknown[]} values
 * @returns {Record<string, any>}
 */
function namedArguments(command, values) {
  const rest = values.slice(0, values.findLastIndex((value) => value !== undefined) + 1);
  /** @type {Record<string, unknown>} */
  const named = isRecord(rest.at(-1)) ? { .../** @type {object} */ (rest.pop()) } : {};
  command.positionals.forEach(({ name, isList }, position) => {
    if (rest.length === 0) return;
    const later = command.positionals.length - position - 1;
    named[name] = isList ? rest.splice(0, Math.max(1, rest.length - later)).flat() : rest.shift();
  });
  if (rest.length > 0) throw new UsageError(`${command.name} was given too many arguments`);
  return named;
}

/**
 * @param {unknown} value
 * @param {boolean} isPath
 * @returns {unknown}
 */
function plainValue(value, isPath) {
  if (Array.isArray(value)) return value.map((item) => plainValue(item, isPath));
  if (isUrl(value)) return plainValue(fileURLToPath(value.href), isPath);
  if (isRecord(value)) {
    const pairs = Object.entries(/** @type {object} */ (value));
    return Object.fromEntries(pairs.map(([key, item]) => [key, plainValue(item, false)]));
  }
  // JSON would turn NaN and Infinity into null, which stands for no value.
  if (typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value))) {
    return String(value);
  }
  return isPath && typeof value === 'string' ? value.replaceAll(path.sep, '/') : value;
}

/**
 * @param {Command | undefined} command
 * @param {Record<string, unknown>} named in camel case, or as the command names them
 */
function requestParams(command, named) {
  return Object.fromEntries(
    Object.entries(named).map(([key, value]) => {
      const name = key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
      return [name, plainValue(value, command?.paths.includes(name) ?? false)];
    }),
  );
}

module.exports = { namedArguments, requestParams };

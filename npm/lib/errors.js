// The library's errors. types/index.d.ts describes them.
'use strict';

class HeapsnapError extends Error {
  /**
   * @param {string} message
   * @param {object} [details] become its properties
   */
  constructor(message, details) {
    super(message);
    Object.defineProperty(this, 'name', { value: new.target.name, writable: true, configurable: true });
    Object.assign(this, details);
  }
}

class InputError extends HeapsnapError {}
class OutputError extends HeapsnapError {}
class NotFoundError extends HeapsnapError {}
class UsageError extends HeapsnapError {}
class OutOfMemoryError extends HeapsnapError {}

module.exports = {
  HeapsnapError,
  InputError,
  NotFoundError,
  OutOfMemoryError,
  OutputError,
  UsageError,
};

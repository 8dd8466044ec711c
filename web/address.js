// The two places where the state is kept: the page's own address, and a notebook's frame.

/** @import {Address} from './store.js' */

const RETRY_MS = 1000;

/** @returns {Address} */
export function pageAddress() {
  let timer = 0;
  let owesStep = false;
  /** @type {Address['write']} */
  function write(text, isStep) {
    clearTimeout(timer);
    owesStep ||= isStep;
    // Browsers ration changes of the address, and a key that is held down uses them up. Some then
    // throw, as a sandboxed frame always does, and some do nothing.
    try {
      history[owesStep ? 'pushState' : 'replaceState'](null, '', `#${text}`);
    } catch {
      // See above.
    }
    if (location.hash.slice(1) === text) owesStep = false;
    else timer = setTimeout(write, RETRY_MS, text, false);
  }
  return {
    read: () => location.hash.slice(1),
    write,
    onMove: (listener) =>
      addEventListener('popstate', () => {
        clearTimeout(timer);
        owesStep = false;
        listener();
      }),
  };
}

/**
 * A notebook loads the frame again as it moves a cell, so widget.js keeps the address for it.
 * @param {string} first
 * @returns {Address}
 */
export function frameAddress(first) {
  const steps = [first];
  let onMove = () => {};
  const read = () => steps[steps.length - 1];
  const tell = () => parent.postMessage({ address: read() }, '*');
  return {
    read,
    write(text, isStep) {
      steps[steps.length - Number(!isStep)] = text;
      tell();
    },
    onMove: (listener) => (onMove = listener),
    back() {
      if (steps.length > 1) steps.pop();
      tell();
      onMove();
    },
  };
}

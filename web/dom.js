// Building elements. Strings become text nodes here, and nothing in the explorer parses markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes a function is a listener for the event of its name
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * As `fill`, but children that stay are not touched, so the browser need not lay them out again.
 * @param {Element} parent
 * @param {Element[]} children those that stay must be in their old order
 */
export function reconcile(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** @type {(className: string, ...children: Child[]) => HTMLElement} */
export const div = (className, ...children) => html('div', { class: className }, ...children);

/** @type {(className: string, ...children: Child[]) => HTMLElement} */
export const span = (className, ...children) => html('span', { class: className }, ...children);

/** @type {(text: Child, click: () => void, attributes?: Attributes) => HTMLButtonElement} */
export const button = (text, click, attributes) =>
  html('button', { type: 'button', click, ...attributes }, text);

/** @type {<E extends HTMLElement>(element: E, style: Partial<CSSStyleDeclaration>) => E} */
export const styled = (element, style) => {
  Object.assign(element.style, style);
  return element;
};

/** @type {(className: string, rows: Child[][]) => HTMLElement} */
export const plainTable = (className, rows) =>
  html(
    'table',
    { class: className },
    ...rows.map((cells) => html('tr', {}, ...cells.map((cell) => html('td', {}, cell)))),
  );

/** @type {(choices: string[][]) => HTMLOptionElement[]} each one's value and title */
export const options = (choices) =>
  choices.map(([value, title]) => html('option', { value }, title));

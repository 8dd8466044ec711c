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

/**
 * What stands where there is nothing else to show.
 * @type {(kind: 'loading' | 'empty' | 'error', title: string, ...details: Child[]) => HTMLElement}
 */
export const notice = (kind, title, ...details) =>
  html(
    'div',
    { class: `notice ${kind}`, role: kind === 'error' ? 'alert' : 'status' },
    html('strong', {}, title),
    ...details.map((detail) => detail && html('p', {}, detail)),
  );

/** A query that a report has no answer to. */
export class NotInReport extends Error {}

/** @type {(error: unknown, retry: () => void) => HTMLElement} */
export const failure = (error, retry) =>
  error instanceof NotInReport
    ? notice('empty', 'Cut from this report', error.message)
    : notice('error', 'That did not work', messageOf(error), button('Try again', retry));

/** @type {(error: unknown) => string} */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** An element that shows the result of the latest request, and meanwhile that it is waiting. */
export class Slot {
  #latest = 0;

  /** @param {string} className */
  constructor(className) {
    this.element = div(className);
  }

  /** @param {Child[]} children */
  show(...children) {
    this.#latest++;
    fill(this.element, ...children);
  }

  /**
   * @template Answer
   * @param {string} activity
   * @param {() => Promise<Answer>} request
   * @param {(answer: Answer) => Child[]} render
   */
  async load(activity, request, render) {
    this.show(notice('loading', activity));
    const mine = this.#latest;
    try {
      const answer = await request();
      if (mine === this.#latest) this.show(...render(answer));
    } catch (error) {
      const retry = () => this.load(activity, request, render);
      if (mine === this.#latest) this.show(failure(error, retry));
    }
  }
}

/**
 * A row of tabs, in which the arrow keys move.
 * @param {string} label
 * @param {[string, string][]} tabs each one's name and title
 * @param {(name: string) => void} choose
 */
export function tabList(label, tabs, choose) {
  /** @param {number} chosen */
  const mark = (chosen) =>
    buttons.forEach((tab, at) => {
      tab.ariaSelected = String(at === chosen);
      tab.tabIndex = at === chosen ? 0 : -1;
      if (at === chosen && tab.offsetLeft + tab.offsetWidth > element.clientWidth)
        element.scrollLeft = tab.offsetLeft;
    });
  const buttons = tabs.map(([name, title], at) =>
    button(title, () => choose(name), {
      role: 'tab',
      keydown: (/** @type {KeyboardEvent} */ event) => {
        const next = buttons.at((at + (event.key === 'ArrowLeft' ? -1 : 1)) % tabs.length);
        if (event.key !== 'ArrowLeft' && event.key !== 'ArrowRight') return;
        next?.focus();
        next?.click();
      },
    }),
  );
  /** @param {string} name */
  const select = (name) => mark(tabs.findIndex((tab) => tab[0] === name));
  const element = html('div', { class: 'tabs', role: 'tablist', 'aria-label': label }, ...buttons);
  return { element, select };
}

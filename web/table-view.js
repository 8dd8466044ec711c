// What the views that are one big table share: a filter, some tools, and the table.

/** @import {Child} from './dom.js' */
/** @import {StateName} from './store.js' */
/** @import {Column, Context, Query, Row, Source, View} from './types.js' */
import { div, html } from 'heapsnap/dom.js';
import { objectAddress } from 'heapsnap/state.js';
import { TreeTable } from 'heapsnap/table.js';

/**
 * @typedef {object} TableViewKind
 * @property {string} title
 * @property {[StateName, string]} filter its part of the address, and its title
 * @property {string} sort the order at first
 * @property {() => Query} query
 * @property {() => Column[]} columns
 * @property {string} whenEmpty
 * @property {Child[]} tools
 * @property {() => void} [updateTools]
 * @property {(row: Row) => Query} [below] what the query for a top row's objects adds
 * @property {(row: Row, query: Query) => import('./types.js').Pane} [pane] about a top row
 */

/**
 * @param {Source} source
 * @param {Query} query
 * @param {number} key
 * @returns {Promise<Row>}
 */
async function rowWithKey(source, query, key) {
  const { positions = [] } = await source.ask({ ...query, find: [key], start: 0, count: 0 });
  if (!positions.length) throw new Error('The address names a row that this table does not have.');
  return (await source.ask({ ...query, start: positions[0], count: 1 })).rows[0];
}

/**
 * @param {Context} context
 * @param {TableViewKind} kind
 * @returns {View}
 */
export function tableView({ store, source }, kind) {
  const { below, pane } = kind;
  const [filterName, filterTitle] = kind.filter;
  /** @param {Row} row */
  const objectOf = (row) => (row.node === undefined ? '' : objectAddress(row));
  const table = new TreeTable(kind.title, source, store, {
    names: { sort: 'sort', open: 'open', row: 'row' },
    firstSort: kind.sort,
    alsoSelects: (row) => ({ object: objectOf(row) }),
    isSelected: (row) => objectOf(row) === store.get('object'),
  });
  const filter = html('input', {
    type: 'search',
    class: 'filter',
    placeholder: `${filterTitle}${below && !source.cut ? ', or @id' : ''}`,
    'aria-label': filterTitle,
    spellcheck: false,
    input: () => store.set({ [filterName]: filter.value }),
    keydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key === 'Enter' || event.key === 'ArrowDown') table.element.focus();
    },
  });

  const lookedUp = () => below && /^[@#]\d+$/.exec(store.get(filterName).trim())?.[0];
  function showRows() {
    const [rows, text, name] = [kind.query(), store.get(filterName).trim(), lookedUp()];
    table.update({
      rows,
      narrowed: name ? { kind: 'lookup', name } : { filter: text },
      shape: {
        below({ row }) {
          const { snapshot, node } = row;
          if (node !== undefined) return { kind: 'members', snapshot, node };
          return below && { ...rows, ...below(row) };
        },
      },
      columns: kind.columns(),
      whenEmpty: text ? [`Nothing matches “${text}”`, 'Try a shorter filter.'] : [kind.whenEmpty],
    });
  }
  return {
    element: div('view', div('toolbar', filter, ...kind.tools), table.element),
    update() {
      if (filter.value !== store.get(filterName)) filter.value = store.get(filterName);
      kind.updateTools?.();
      showRows();
    },
    subject() {
      const [query, key] = [kind.query(), /^\.(\d+)$/.exec(store.get('row'))?.[1]];
      if (!pane || key === undefined) return undefined;
      return {
        name: [query, key],
        load: async () => pane(await rowWithKey(source, query, Number(key)), query),
      };
    },
  };
}

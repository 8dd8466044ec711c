// The Leaks view: a card for each finding.

/** @import {Child} from './dom.js' */
/** @import {Context, Leak, View} from './types.js' */
import { Slot, button, div, html, span, svg } from 'heapsnap/dom.js';
import {
  counted,
  formatCount,
  formatSigned,
  formatSize,
  nodeName,
  pathText,
  snapshotTitle,
  stackList,
} from 'heapsnap/format.js';
import { objectAddress } from 'heapsnap/store.js';

const CHART = { width: 220, height: 116, left: 12, right: 208, top: 22, bottom: 96 };

/** @param {Leak} leak */
function growthChart({ sizes, counts }) {
  const { width, height, left, right, top, bottom } = CHART;
  const [least, most] = [Math.min(...sizes, 0), Math.max(...sizes, 1)];
  const points = sizes.map((size, at) => [
    left + ((right - left) * at) / (sizes.length - 1),
    bottom - ((bottom - top) * (size - least)) / (most - least),
  ]);
  const growth = sizes.map((size) => formatSigned(size, formatSize));
  const marks = points.flatMap(([x, y], at) => {
    const title = `${snapshotTitle(at)}: ${growth[at]}, ${counted(counts[at], 'object')}`;
    const isNumbered = (sizes.length - 1 - at) % Math.ceil(sizes.length / 10) === 0;
    return [
      svg('circle', { cx: x, cy: y, r: 3.5 }, svg('title', {}, title)),
      isNumbered && svg('text', { x, y: height - 4, 'text-anchor': 'middle' }, String(at + 1)),
    ];
  });
  const label = `Growth by snapshot: ${growth.join(', ')}`;
  return svg(
    'svg',
    { class: 'growth', viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': label },
    svg('polygon', { points: [[left, bottom], ...points, [right, bottom]].join(' ') }),
    svg('polyline', { points: points.join(' ') }),
    svg('text', { class: 'total', x: width - 4, y: 12, 'text-anchor': 'end' }, growth.at(-1)),
    ...marks,
  );
}

/**
 * @param {Context} context
 * @param {Leak} leak
 */
function leakCard({ store }, leak) {
  const examples = leak.examples.map((row) =>
    button(span('', ...nodeName(row)), () => store.go({ object: objectAddress(row) })),
  );
  const frees = leak.freed_size !== null && `, which frees ${formatSize(leak.freed_size)}`;
  /** @type {[string, Child][]} */
  const details = [
    ['Held by', div('', ...leak.paths.map(pathText))],
    ['Cut', leak.cuts.length > 0 && span('', html('code', {}, leak.cuts.join(' and ')), frees)],
    ['Defined at', leak.source],
    ['Allocated by', leak.stack.length > 0 && stackList(leak.stack)],
    ['Inspect', examples.length > 0 && div('actions', ...examples)],
    ['Fingerprint', html('code', { class: 'muted' }, leak.fingerprint)],
  ];
  const terms = details.flatMap(([term, value]) =>
    value ? [html('dt', {}, term), html('dd', {}, value)] : [],
  );
  return html(
    'article',
    { class: 'card' },
    div(
      'card-text',
      html('h3', {}, leak.headline, span(`badge ${leak.evidence}`, leak.evidence)),
      html('p', { class: 'muted' }, leak.reason),
      html('dl', {}, ...terms),
    ),
    leak.sizes.length > 1 && growthChart(leak),
  );
}

/** @type {(context: Context) => View} */
export function leaksView(context) {
  const { store, source } = context;
  const slot = new Slot('view scroll leaks');
  /** @type {(leaks: Leak[], count: number) => Child[]} */
  const cards = (leaks, count) => [
    ...leaks.map((leak) => leakCard(context, leak)),
    count > leaks.length &&
      div('muted', `“heapsnap leaks” lists the other ${formatCount(count - leaks.length)}.`),
  ];
  /** @type {Leak[]} */
  let found = [];
  function selectWorst() {
    const example = found[0]?.examples[0];
    if (!example || !slot.element.isConnected || store.get('object')) return;
    store.set({ object: objectAddress(example) });
  }
  slot.load(
    'Looking for leaks…',
    () => source.ask({ kind: 'leaks' }),
    ({ verdict, headline, notes, leaks, leak_count, ignored, ignored_count }) => {
      found = leaks;
      selectWorst();
      const summary = html('summary', {}, `${counted(ignored_count, 'finding')} set aside`);
      const tone = verdict === 'leak' ? 'more' : verdict === 'no leak' ? 'less' : '';
      return [
        html('h2', { class: tone }, headline),
        html('p', { class: 'muted' }, notes.join(' ')),
        ...cards(leaks, leak_count),
        ignored_count > 0 && html('details', {}, summary, ...cards(ignored, ignored_count)),
      ];
    },
  );
  return { element: slot.element, update() {} };
}

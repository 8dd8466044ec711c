// The Leaks view: a card for each finding.

/** @import {Child} from './dom.js' */
/** @import {Account, Context, Leak, Site, View} from './types.js' */
import { card, exampleList, followExamples, ownerLink } from 'heapsnap/cards.js';
import { div, fill, html, span, svg } from 'heapsnap/dom.js';
import {
  badge,
  counted,
  formatCount,
  formatSigned,
  formatSize,
  partsBar,
  pathText,
  snapshotTitle,
  stackList,
} from 'heapsnap/format.js';
import { Slot } from 'heapsnap/notices.js';

/** @type {[keyof Account, string, string][]} */
const ACCOUNT_PARTS = [
  ['leaks', 'Findings', 'leak'],
  ['ignored', 'Set aside', 'array'],
  ['engine', 'The engine’s own', 'code'],
  ['unexplained', 'Unexplained', 'system'],
];

const CHART = { width: 190, height: 56, left: 6, right: 116, top: 6, bottom: 40 };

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
    const isNumbered = (sizes.length - 1 - at) % Math.ceil(sizes.length / 6) === 0;
    return [
      svg('circle', { cx: x, cy: y, r: 2.5 }, svg('title', {}, title)),
      isNumbered && svg('text', { x, y: height - 4, 'text-anchor': 'middle' }, String(at + 1)),
    ];
  });
  const label = `Growth by snapshot: ${growth.join(', ')}`;
  return svg(
    'svg',
    { class: 'growth', viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': label },
    svg('polygon', { points: [[left, bottom], ...points, [right, bottom]].join(' ') }),
    svg('polyline', { points: points.join(' ') }),
    svg('text', { class: 'total', x: right + 8, y: top + 6 }, growth.at(-1)),
    ...marks,
  );
}

/** @param {Account} account */
function accountBar(account) {
  const legend = ACCOUNT_PARTS.map(([key, title, family]) =>
    span(
      'fact',
      span(`swatch ${family}`),
      span('muted', `${title} `),
      formatSigned(account[key], formatSize),
    ),
  );
  const growth = html('strong', {}, `Growth ${formatSigned(account.growth, formatSize)}`);
  return html(
    'section',
    { class: 'account', 'aria-label': 'Where the growth went' },
    partsBar(ACCOUNT_PARTS.map(([key, , family]) => [family, account[key]])),
    div('facts', growth, ...legend),
  );
}

/** @param {Site} site */
function codeFrame({ line, text = '', before = [], after = [] }) {
  const lines = [...before, text, ...after];
  const indent = Math.min(...lines.map((each) => each.search(/\S/)).filter((at) => at >= 0));
  const rows = lines.map((each, at) =>
    div(
      at === before.length ? 'code-line marked' : 'code-line',
      span('line-number', String(line - before.length + at)),
      each.slice(indent),
    ),
  );
  return html('pre', { class: 'code-frame' }, div('', ...rows));
}

/**
 * The best site has the lines around it too. A report has no lines unless it was asked for them.
 * @param {Site} site
 * @param {number} rank
 */
const siteBlock = (site, rank) =>
  div(
    'site',
    html('code', { title: site.file }, site.place),
    span('muted', ` ${site.reason}`),
    site.dependency && badge(site.dependency),
    site.text && codeFrame(rank ? { ...site, before: [], after: [] } : site),
  );

/**
 * @param {Context} context
 * @param {Leak} leak
 */
function leakCard(context, leak) {
  const frees = leak.freed_size !== null && `, which frees ${formatSize(leak.freed_size)}`;
  const cut = leak.cuts.length > 0 && span('', html('code', {}, leak.cuts.join(' and ')), frees);
  const title = [leak.headline, badge(leak.evidence, leak.evidence)];
  return card({ title, text: leak.reason, chart: leak.sizes.length > 1 && growthChart(leak) }, [
    ['Grows at', leak.sites.length > 0 && div('', ...leak.sites.map(siteBlock))],
    ['Source', leak.source_note && span('caution', leak.source_note)],
    ['Held by', div('', ...leak.paths.map(pathText))],
    ['Event', leak.event && html('code', {}, leak.event)],
    ['Owner', ownerLink(context, leak.owner)],
    ['Cut', cut || leak.no_cut_reason],
    ['Defined at', leak.source],
    ['Allocated by', leak.stack.length > 0 && stackList(leak.stack)],
    ['Examples', exampleList(context, leak.examples)],
    ['Fingerprint', leak.fingerprint && html('code', { class: 'muted' }, leak.fingerprint)],
  ]);
}

/** @type {(context: Context) => View} */
export function leaksView(context) {
  const { store, source, snapshots } = context;
  const slot = new Slot('view scroll findings');
  /** @type {(leaks: Leak[], count: number) => Child[]} */
  const cards = (leaks, count) => [
    ...leaks.map((leak) => leakCard(context, leak)),
    count > leaks.length &&
      div('rest muted', `“heapsnap leaks” lists the other ${formatCount(count - leaks.length)}.`),
  ];
  const aside = html('details', {
    toggle: () => aside.isConnected && store.set({ open: aside.open ? 'aside' : '' }),
  });
  function update() {
    aside.open = store.get('open') === 'aside';
    followExamples(context, slot.element);
  }
  slot.load(
    'Looking for leaks…',
    () => source.ask({ kind: 'leaks' }),
    ({ verdict, headline, notes, account, warnings, leaks, ignored, ...counts }) => {
      queueMicrotask(update);
      const summary = html('summary', {}, `${counted(counts.ignored_count, 'finding')} set aside`);
      fill(aside, summary, ...cards(ignored, counts.ignored_count));
      const tone = verdict === 'leak' ? 'more' : verdict === 'no leak' ? 'less' : '';
      return [
        html('h2', { class: tone }, headline),
        html('p', { class: 'muted' }, notes.join(' ')),
        ...warnings.map((/** @type {string} */ text) => html('p', { class: 'caution' }, text)),
        snapshots.length > 1 && accountBar(account),
        ...cards(leaks, counts.leak_count),
        counts.ignored_count > 0 && aside,
      ];
    },
  );
  return { element: slot.element, update };
}

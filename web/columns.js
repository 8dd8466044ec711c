// The columns of each table. Sizes in tables are exact bytes, as in SmartPerf.

/** @import {Column, Row, SnapshotInfo} from './types.js' */
import { html, span, styled } from 'heapsnap/dom.js';
import {
  badge,
  formatCount,
  formatSigned,
  formatSize,
  nodeName,
  previewOf,
} from 'heapsnap/format.js';

const MISSING = '–';

/**
 * A figure that outgrows its column widens it, since a clipped one would mislead.
 * @param {number} pixels
 */
const atLeast = (pixels) => `minmax(${pixels}px, max-content)`;

/** @type {(column: Column) => Column} */
const minor = (column) => ({ ...column, isMinor: true });

/** @type {(title: string, joint: string) => Column} */
const nameColumn = (title, joint) => ({
  name: 'label',
  title,
  width: 'minmax(170px, 1fr)',
  cell(row) {
    if (row.node === undefined) return [span('name', row.label), span('source', row.source)];
    if (!row.edge_type) return [...nodeName(row), previewOf(row)];
    const isOwn = ['property', 'element', 'context'].includes(row.edge_type);
    return [
      span(isOwn ? 'edge' : 'edge internal', row.edge),
      span('joint', joint),
      ...nodeName(row),
      row.edge_type === 'weak' && badge('weak'),
      previewOf(row),
    ];
  },
});

/** @type {(name: string, title: string, width: number) => Column} */
const numberColumn = (name, title, width) => ({
  name,
  title,
  width: atLeast(width),
  cell: (row) => [
    row[name] === undefined ? '' : row[name] === null ? MISSING : formatCount(row[name]),
  ],
});

/** @type {(name: string, title: string, whole: number) => Column} */
const shareColumn = (name, title, whole) => ({
  name,
  title,
  width: `${Math.max(formatCount(whole).length * 7.5 + 52, 120)}px`,
  cell(row) {
    const percent = whole ? (100 * row[name]) / whole : 0;
    return [
      styled(span('share-bar'), { width: `${Math.min(percent, 100)}%` }),
      html(
        'span',
        { class: 'bytes', title: `${formatSize(row[name])}, ${percent.toFixed(1)}%` },
        formatCount(row[name]),
      ),
      span('share', `${percent.toFixed(0)}%`),
    ];
  },
});

const DISTANCE = numberColumn('distance', 'Distance', 84);
const RETAINED_NATIVE = minor(numberColumn('retained_native_size', 'Retained Native', 120));

/** @type {(info: SnapshotInfo) => Column[]} */
const sizeColumns = (info) => [
  minor(shareColumn('shallow_size', 'Shallow Size', info.total_size)),
  shareColumn('retained_size', 'Retained Size', info.total_size),
];

/** @type {(info: SnapshotInfo) => Column[]} */
export const summaryColumns = (info) => [
  nameColumn('Class', ' :: '),
  numberColumn('count', 'Count', 84),
  minor(DISTANCE),
  ...sizeColumns(info),
  ...(info.has_native_sizes ? [RETAINED_NATIVE] : []),
];

/** @type {(info: SnapshotInfo, kind: string) => Column[]} */
export const referenceColumns = (info, kind) => [
  nameColumn('Object', kind === 'retainers' ? ' in ' : ' :: '),
  DISTANCE,
  ...sizeColumns(info),
];

/** @type {(name: string, title: string, change: Row['change'], isSize: boolean) => Column} */
const changeColumn = (name, title, change, isSize) => ({
  name,
  title,
  width: atLeast(isSize ? 88 : 64),
  isMinor: true,
  cell(row) {
    if (row.node === undefined) return [formatCount(row[name])];
    return [row.change !== change ? '' : isSize ? formatCount(row.shallow_size) : '•'];
  },
});

/** @type {(name: string, title: string, width: number) => Column} */
const deltaColumn = (name, title, width) => ({
  name,
  title,
  width: atLeast(width),
  cell: ({ [name]: delta }) => [
    delta !== undefined && span(delta > 0 ? 'more' : delta < 0 ? 'less' : '', formatSigned(delta)),
  ],
});

export const COMPARISON_COLUMNS = [
  nameColumn('Class', ' :: '),
  changeColumn('new', 'New', 'new', false),
  changeColumn('deleted', 'Deleted', 'deleted', false),
  deltaColumn('delta', 'Delta', 64),
  changeColumn('alloc_size', 'Alloc Size', 'new', true),
  changeColumn('freed_size', 'Freed Size', 'deleted', true),
  deltaColumn('size_delta', 'Size Delta', 96),
];

/**
 * Below an owner, an object's size is what it retains.
 * @type {(info: SnapshotInfo, hasGrowth: boolean) => Column[]}
 */
export const ownerColumns = (info, hasGrowth) => {
  const [name, size] = [nameColumn('Owner', ' :: '), shareColumn('size', 'Size', info.total_size)];
  /** @param {Row} owner */
  const ownerName = ({ label, kind }) => [
    span(kind === 'application' || kind === 'package' ? 'name' : 'name system', label),
    kind === 'package' && badge('dependency'),
  ];
  return [
    { ...name, cell: (row) => (row.node === undefined ? ownerName(row) : name.cell(row)) },
    minor(numberColumn('count', 'Nodes', 84)),
    { ...size, cell: (row) => size.cell({ size: row.retained_size, ...row }) },
    ...(hasGrowth ? [deltaColumn('size_delta', 'Growth', 96)] : []),
  ];
};

export const FUNCTION_COLUMNS = [
  nameColumn('Function', ''),
  numberColumn('live_count', 'Live Count', 92),
  numberColumn('live_size', 'Live Size', 100),
  minor(numberColumn('total_live_size', 'Live with Callees', 128)),
  minor(numberColumn('count', 'Count', 84)),
  minor(numberColumn('size', 'Size', 100)),
];

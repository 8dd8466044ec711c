// What the library answers (see src/commands/explorer), and what the views share. Types only.

/** @typedef {{kind: string} & Record<string, unknown>} Query */

/**
 * A row of any table. Its figures are under the library's names, such as `retained_size`.
 * @typedef {object} RowFields
 * @property {string} label
 * @property {string} [source] where a class or function is defined
 * @property {number} [class] a class's position in its summary or comparison
 * @property {number} [snapshot]
 * @property {number} [node] a node's position in its snapshot
 * @property {string} [id]
 * @property {string} [type]
 * @property {string} [edge]
 * @property {string} [edge_type]
 * @property {number} [reference] an edge's position in its snapshot
 * @property {'new' | 'deleted'} [change]
 * @property {boolean} [detached]
 * @property {boolean} [is_leaf]
 * @property {boolean} [on_path] whether a retainer is on the best path from the root
 */
/** @typedef {RowFields & Record<string, any>} Row */

/** @typedef {{total: number, rows: Row[], cut?: number}} Page `cut` rows are not in a report. */
/** @typedef {{label: string, source: string}} Frame */
/** @typedef {Row & {children: Tile[], child_count: number}} Tile */

/**
 * @typedef {object} SnapshotInfo
 * @property {string} name
 * @property {number} total_size
 * @property {number} node_count
 * @property {string} last_id
 * @property {number | null} time_ms
 * @property {boolean} has_native_sizes
 * @property {boolean} has_stacks
 * @property {[number, number][]} samples a timeline's times, and the bytes that survive of each
 */

/**
 * @typedef {object} HeapInfo
 * @property {Record<string, number>} statistics
 * @property {{id: string, label: string, size: number}[]} contexts
 * @property {string[]} warnings
 */

/**
 * @typedef {object} ObjectInfo
 * @property {Row} row
 * @property {string} source
 * @property {string | null} text
 * @property {string | null} path
 * @property {[number, string][]} chain each holder and its edge, towards the root
 * @property {Frame[]} stack
 */

/**
 * @typedef {object} Leak
 * @property {string} headline
 * @property {string} evidence
 * @property {string} reason
 * @property {string} fingerprint
 * @property {string[]} paths
 * @property {string[]} cuts
 * @property {number | null} freed_size
 * @property {string} source
 * @property {Frame[]} stack
 * @property {number[]} counts
 * @property {number[]} sizes
 * @property {Row[]} examples
 */

/**
 * @typedef {object} Source
 * @property {(query: Query) => Promise<any>} ask
 * @property {{classes: number, rows: number, strings: boolean}} [cut] what a report keeps
 */

/**
 * @typedef {object} Context
 * @property {Source} source
 * @property {import('./store.js').Store} store
 * @property {SnapshotInfo[]} snapshots
 */

/** @typedef {{element: HTMLElement, update: () => void}} View `update` follows the store. */

export {};

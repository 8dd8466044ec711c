// What the library answers (see src/commands/explorer), and what the views share. Types only.

/** @typedef {{kind: string} & Record<string, unknown>} Query */

/**
 * A row of any table. Its figures are under the library's names, such as `retained_size`.
 * @typedef {object} RowFields
 * @property {string} label
 * @property {number} key tells it from the other rows of its list, in any order
 * @property {string} [preview] what is in an object
 * @property {string} [sample] the same for a finding's example, after its key if it has one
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

/**
 * @typedef {object} Page
 * @property {number} total
 * @property {Row[]} rows
 * @property {number[]} [positions] of the keys that the query was to `find`
 * @property {number} [cut] rows that are not in a report
 */

/**
 * @typedef {object} Column
 * @property {string} name the figure that it sorts by
 * @property {string} title
 * @property {string} width
 * @property {boolean} [isMinor] whether a narrow table leaves it out
 * @property {(row: Row) => import('./dom.js').Child[]} cell
 */

/** @typedef {{label: string, source: string}} Frame */
/** @typedef {Row & {children: Tile[], child_count: number}} Tile */

/**
 * @typedef {object} SnapshotInfo
 * @property {string} name
 * @property {number} total_size
 * @property {number} node_count
 * @property {number | null} time_ms
 * @property {boolean} has_native_sizes
 * @property {boolean} has_stacks
 * @property {[number, number][]} samples a timeline's times, and the bytes that survive of each
 */

/**
 * @typedef {object} HeapInfo
 * @property {Record<string, number>} statistics
 * @property {string[]} warnings
 */

/**
 * @typedef {object} Choices a part of the Summary's menu
 * @property {string} label
 * @property {{label: string, only?: string, reason?: string}[]} choices
 */

/**
 * @typedef {object} ObjectInfo
 * @property {Row} row
 * @property {string} source
 * @property {string | null} text
 * @property {boolean} text_is_cut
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
 * @property {string} no_cut_reason
 * @property {Site[]} sites
 * @property {string} source_note why sites may be missing
 * @property {string} event
 * @property {string} owner
 */

/**
 * @typedef {object} Site
 * @property {string} file
 * @property {string} place
 * @property {number} line
 * @property {string} reason
 * @property {string} dependency
 * @property {string} [text]
 * @property {string[]} [before]
 * @property {string[]} [after]
 */

/** @typedef {Record<'growth' | 'leaks' | 'ignored' | 'engine' | 'unexplained', number>} Account */

/**
 * @typedef {Record<'headline' | 'path' | 'owner' | 'advice', string>
 *   & {certain: boolean, example: Row}} WasteRow
 */

/**
 * @typedef {object} Source
 * @property {(query: Query) => Promise<any>} ask
 * @property {(query: Query) => boolean} has false for what a report lacks
 * @property {{classes: number, rows: number, strings: boolean}} [cut] what a report keeps
 */

/**
 * @typedef {object} Context
 * @property {Source} source
 * @property {import('./store.js').Store} store
 * @property {SnapshotInfo[]} snapshots
 */

/**
 * What the second pane shows.
 * @typedef {object} Pane
 * @property {import('./dom.js').Child[]} children
 * @property {() => void} [update] follows the store
 * @property {Query} [release] lets go of the class that it is about
 */

/** @typedef {{name: unknown, load: () => Promise<Pane>}} Subject A new `name` is loaded anew. */

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {() => void} update follows the store
 * @property {() => Subject | undefined} [subject] for the second pane, while no object is selected
 * @property {Record<string, () => unknown>} [keys] that work wherever the focus is
 */

export {};

// The C API, for C99 and for whatever can call it: Rust, Go, Node add-ons. See docs/c.md.
//
// Errors. A function that can fail returns a status. If that is not HEAPSNAP_OK, its result is
// NULL, and unless `error` is NULL, *error is set to a new description. No exception gets out.
//
// Ownership. The caller frees each result and each error with the _free function of its type, in
// any order. Rows and texts belong to the result that they came from. Arguments are not needed
// after a call. Functions that return no status take a NULL handle as an empty one.
//
// Threads. Use a parser, or change options, from one thread at a time. All else is immutable, and
// safe to use from any thread. There is no global or thread-local state.
//
// Stability. Functions and constants never change. heapsnap_text and heapsnap_location are frozen,
// as they are passed by value or lie within other structures. Later versions may add fields at the
// end of any other structure, so reach those only through the library's pointers, never as arrays.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "heapsnap/export.hpp"
#include "heapsnap/version.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The library's version, such as "1.2.3".
HEAPSNAP_API const char* heapsnap_version(void);

/// UTF-8 that is followed by a zero byte. It may also contain some.
typedef struct heapsnap_text {
  const char* data;
  size_t size;
} heapsnap_text;

// Errors

typedef int32_t heapsnap_status;
enum {
  HEAPSNAP_OK = 0,
  HEAPSNAP_ERROR_UNREADABLE = 1,    ///< the input is missing, a folder or forbidden
  HEAPSNAP_ERROR_EMPTY = 2,         ///< it has no content
  HEAPSNAP_ERROR_TRUNCATED = 3,     ///< it ends too early
  HEAPSNAP_ERROR_UNRECOGNIZED = 4,  ///< it is some other kind of file
  HEAPSNAP_ERROR_MALFORMED = 5,     ///< it breaks the format's rules
  HEAPSNAP_ERROR_LIMIT = 6,         ///< it is beyond a documented limit
  HEAPSNAP_ERROR_NOT_FOUND = 7,     ///< there is no such node or class
  HEAPSNAP_ERROR_USAGE = 8,         ///< an argument is NULL, ambiguous or makes no sense
  HEAPSNAP_ERROR_CANCELLED = 9,     ///< the progress callback asked to stop
  HEAPSNAP_ERROR_NO_MEMORY = 10,
  HEAPSNAP_ERROR_OTHER = 11
};

typedef struct heapsnap_error heapsnap_error;
/// For bad input, this names the file, place and cause.
HEAPSNAP_API const char* heapsnap_error_message(const heapsnap_error* error);
HEAPSNAP_API void heapsnap_error_free(heapsnap_error* error);

// Options. Wherever they are taken, NULL stands for the defaults.

typedef struct heapsnap_options heapsnap_options;
/// Called during long work, on the caller's thread. `total` is 0 where unknown. Returning false
/// cancels the call. It must not use the snapshot.
typedef bool (*heapsnap_progress)(void* context, const char* phase, uint64_t done, uint64_t total);

HEAPSNAP_API heapsnap_status heapsnap_options_new(heapsnap_options** result,
                                                  heapsnap_error** error);
/// The most threads that one call may use. The default, 0, means one per core.
HEAPSNAP_API void heapsnap_options_set_threads(heapsnap_options* options, uint32_t threads);
/// Whether a damaged file gives what its whole sections allow, in place of an error.
HEAPSNAP_API void heapsnap_options_set_salvage(heapsnap_options* options, bool salvage);
/// A snapshot keeps the callback for its analyses, so `context` must outlive the snapshot.
HEAPSNAP_API void heapsnap_options_set_progress(heapsnap_options* options,
                                                heapsnap_progress callback, void* context);
HEAPSNAP_API void heapsnap_options_free(heapsnap_options* options);

// Snapshots

typedef struct heapsnap_snapshot heapsnap_snapshot;

/// Reads a file, plain or compressed.
HEAPSNAP_API heapsnap_status heapsnap_load(const char* path, const heapsnap_options* options,
                                           heapsnap_snapshot** result, heapsnap_error** error);
HEAPSNAP_API size_t heapsnap_snapshot_node_count(const heapsnap_snapshot* snapshot);
HEAPSNAP_API size_t heapsnap_snapshot_edge_count(const heapsnap_snapshot* snapshot);
/// Whether this is what could be salvaged from a damaged file.
HEAPSNAP_API bool heapsnap_snapshot_is_partial(const heapsnap_snapshot* snapshot);
/// What the reader noticed that may make the figures mislead; NULL past the last.
HEAPSNAP_API const char* heapsnap_snapshot_warning(const heapsnap_snapshot* snapshot,
                                                   size_t position);
HEAPSNAP_API void heapsnap_snapshot_free(heapsnap_snapshot* snapshot);

/// Loads a snapshot from pieces that the caller pushes.
typedef struct heapsnap_parser heapsnap_parser;

HEAPSNAP_API heapsnap_status heapsnap_parser_new(const heapsnap_options* options,
                                                 heapsnap_parser** result, heapsnap_error** error);
/// A piece may end anywhere. An error may be about an earlier piece, and later calls repeat it.
HEAPSNAP_API heapsnap_status heapsnap_parser_feed(heapsnap_parser* parser, const void* bytes,
                                                  size_t size, heapsnap_error** error);
/// Ends the input. The parser must still be freed.
HEAPSNAP_API heapsnap_status heapsnap_parser_finish(heapsnap_parser* parser,
                                                    heapsnap_snapshot** result,
                                                    heapsnap_error** error);
HEAPSNAP_API void heapsnap_parser_free(heapsnap_parser* parser);

// The summary. Here and below, sizes are in bytes, and an _at function gives NULL past the end.

enum {
  HEAPSNAP_UNREACHABLE = -5,            ///< the distance of a node that nothing holds
  HEAPSNAP_SYSTEM_DISTANCE = 100000000  ///< from here up, only the system holds it
};

/// Where a class or function is defined, in the file's own numbers. V8 counts from 0.
typedef struct heapsnap_location {
  heapsnap_text script_name;
  uint32_t script_id;
  uint32_t line;
  uint32_t column;
  bool is_known;
} heapsnap_location;

/// Classes that share a name but not a location have a row each.
typedef struct heapsnap_class_summary {
  heapsnap_text name;
  heapsnap_location location;
  uint64_t count;
  uint64_t shallow_size;
  uint64_t retained_size;
  int32_t distance;
} heapsnap_class_summary;

typedef struct heapsnap_summary heapsnap_summary;

/// Memory by class, by falling retained size. A `filter` that is not NULL keeps the classes whose
/// name contains it, in any letter case.
HEAPSNAP_API heapsnap_status heapsnap_snapshot_summary(const heapsnap_snapshot* snapshot,
                                                       const char* filter,
                                                       heapsnap_summary** result,
                                                       heapsnap_error** error);
/// Of all nodes, whatever the filter.
HEAPSNAP_API uint64_t heapsnap_summary_total_size(const heapsnap_summary* summary);
HEAPSNAP_API size_t heapsnap_summary_count(const heapsnap_summary* summary);
HEAPSNAP_API const heapsnap_class_summary* heapsnap_summary_at(const heapsnap_summary* summary,
                                                               size_t position);
HEAPSNAP_API void heapsnap_summary_free(heapsnap_summary* summary);

// Nodes. An index is a position in the file, from 0; an id is the number that the file gives.

typedef struct heapsnap_node {
  uint64_t id;
  uint32_t index;
  uint32_t dominator_index;  ///< the root is its own dominator
  heapsnap_text type;
  heapsnap_text name;
  heapsnap_text class_name;
  heapsnap_location location;
  uint64_t shallow_size;
  uint64_t retained_size;
  int32_t distance;
} heapsnap_node;

/// An id that the producer gave to several nodes is a usage error.
HEAPSNAP_API heapsnap_status heapsnap_snapshot_node(const heapsnap_snapshot* snapshot, uint64_t id,
                                                    heapsnap_node** result, heapsnap_error** error);
HEAPSNAP_API heapsnap_status heapsnap_snapshot_node_at(const heapsnap_snapshot* snapshot,
                                                       uint32_t index, heapsnap_node** result,
                                                       heapsnap_error** error);
HEAPSNAP_API void heapsnap_node_free(heapsnap_node* node);

typedef struct heapsnap_instances heapsnap_instances;

/// The indexes of a class's nodes, by falling retained size.
HEAPSNAP_API heapsnap_status heapsnap_snapshot_instances(const heapsnap_snapshot* snapshot,
                                                         const char* class_name,
                                                         heapsnap_instances** result,
                                                         heapsnap_error** error);
HEAPSNAP_API size_t heapsnap_instances_count(const heapsnap_instances* instances);
HEAPSNAP_API const uint32_t* heapsnap_instances_indexes(const heapsnap_instances* instances);
HEAPSNAP_API void heapsnap_instances_free(heapsnap_instances* instances);

// Paths from the root

/// An edge, and the node that it leads to.
typedef struct heapsnap_step {
  heapsnap_text edge;
  heapsnap_text edge_type;
  heapsnap_text name;
  uint64_t id;
  uint32_t index;
} heapsnap_step;

typedef struct heapsnap_path {
  heapsnap_text text;                 ///< for people: `global.cache -> Map -> Session`
  const heapsnap_step* const* steps;  ///< the first leaves the root
  size_t step_count;
  uint64_t count;  ///< the nodes that are held in this way; the steps lead to one of them
  uint64_t shallow_size;
  uint64_t retained_size;
  /// A class's path of over 100 steps has this many more after its first `step_count / 2`.
  uint64_t skipped_steps;
} heapsnap_path;

typedef struct heapsnap_paths heapsnap_paths;

/// Up to `limit` paths to a node, best first; 0 means 1. An unreachable node has none.
HEAPSNAP_API heapsnap_status heapsnap_snapshot_why(const heapsnap_snapshot* snapshot,
                                                   uint32_t index, size_t limit,
                                                   heapsnap_paths** result, heapsnap_error** error);
/// The paths to a class's nodes, merged into up to `limit`, commonest first; 0 means 100.
HEAPSNAP_API heapsnap_status heapsnap_snapshot_why_class(const heapsnap_snapshot* snapshot,
                                                         const char* class_name, size_t limit,
                                                         heapsnap_paths** result,
                                                         heapsnap_error** error);
HEAPSNAP_API size_t heapsnap_paths_count(const heapsnap_paths* paths);
HEAPSNAP_API const heapsnap_path* heapsnap_paths_at(const heapsnap_paths* paths, size_t position);
HEAPSNAP_API void heapsnap_paths_free(heapsnap_paths* paths);

// Comparing two snapshots

typedef int32_t heapsnap_match;
enum {
  HEAPSNAP_MATCH_AUTO = 0,  ///< by id if the snapshots' ids are related, or else by class
  HEAPSNAP_MATCH_ID = 1,    ///< object by object
  HEAPSNAP_MATCH_CLASS = 2  ///< net counts and sizes only
};

typedef struct heapsnap_class_diff {
  heapsnap_text name;
  heapsnap_location location;
  uint64_t new_count;
  uint64_t deleted_count;
  uint64_t alloc_size;
  uint64_t freed_size;
  int64_t delta;
  int64_t size_delta;
} heapsnap_class_diff;

typedef struct heapsnap_diff heapsnap_diff;

/// The classes that changed, by falling size delta.
HEAPSNAP_API heapsnap_status heapsnap_snapshot_diff(const heapsnap_snapshot* before,
                                                    const heapsnap_snapshot* after,
                                                    heapsnap_match match_by, heapsnap_diff** result,
                                                    heapsnap_error** error);
HEAPSNAP_API heapsnap_match heapsnap_diff_matched_by(const heapsnap_diff* diff);
/// The change in the size of the whole heap, with survivors that grew or shrank.
HEAPSNAP_API int64_t heapsnap_diff_total_size_delta(const heapsnap_diff* diff);
HEAPSNAP_API size_t heapsnap_diff_count(const heapsnap_diff* diff);
HEAPSNAP_API const heapsnap_class_diff* heapsnap_diff_at(const heapsnap_diff* diff,
                                                         size_t position);
HEAPSNAP_API void heapsnap_diff_free(heapsnap_diff* diff);

// Leaks

typedef int32_t heapsnap_verdict;
enum {
  HEAPSNAP_VERDICT_UNDECIDED = 0,  ///< fewer than three snapshots, or a partial one
  HEAPSNAP_VERDICT_NO_LEAK = 1,
  HEAPSNAP_VERDICT_LEAK = 2
};

typedef struct heapsnap_leak {
  heapsnap_text fingerprint;  ///< the same in every run
  heapsnap_text class_name;
  heapsnap_location location;
  heapsnap_text evidence;  ///< "suspect", "growth", "moderate" or "strong"
  heapsnap_text reason;
  const heapsnap_path* path;  ///< to an instance in the last snapshot
  const heapsnap_text* cuts;  ///< the references that must all go, such as "Room.sessions"
  size_t cut_count;
  int64_t growth_count;  ///< instances gained from the first snapshot to the last
  int64_t growth_size;   ///< bytes gained, with all that they hold
  double count_per_round;
  double size_per_round;
} heapsnap_leak;

typedef struct heapsnap_leaks heapsnap_leaks;

/// Looks for leaks in snapshots of one program, oldest first, with a round of like work between
/// each two. The worst comes first.
HEAPSNAP_API heapsnap_status heapsnap_find_leaks(heapsnap_snapshot* const* snapshots, size_t count,
                                                 heapsnap_leaks** result, heapsnap_error** error);
/// The same for files, of which it holds only two in memory at a time.
HEAPSNAP_API heapsnap_status heapsnap_find_leaks_in_files(const char* const* paths, size_t count,
                                                          const heapsnap_options* options,
                                                          heapsnap_leaks** result,
                                                          heapsnap_error** error);
HEAPSNAP_API heapsnap_verdict heapsnap_leaks_verdict(const heapsnap_leaks* leaks);
HEAPSNAP_API size_t heapsnap_leaks_count(const heapsnap_leaks* leaks);
HEAPSNAP_API const heapsnap_leak* heapsnap_leaks_at(const heapsnap_leaks* leaks, size_t position);
HEAPSNAP_API void heapsnap_leaks_free(heapsnap_leaks* leaks);

// Any command. docs/commands.md lists them, with their parameters and keys.

/// Keeps the snapshots that requests have loaded, up to about `memory_limit` bytes.
typedef struct heapsnap_workspace heapsnap_workspace;

HEAPSNAP_API heapsnap_status heapsnap_workspace_new(uint64_t memory_limit,
                                                    heapsnap_workspace** result,
                                                    heapsnap_error** error);
HEAPSNAP_API void heapsnap_workspace_free(heapsnap_workspace* workspace);

typedef struct heapsnap_reply {
  int32_t exit_status;  ///< 1 for a leak or a broken budget
  heapsnap_text json;   ///< what the command prints with --json
  heapsnap_text text;   ///< and without
  /// A JSON object with the full length of each list in `json` that `top` and `skip` page.
  heapsnap_text row_counts;
  const heapsnap_text* warnings;
  size_t warning_count;
} heapsnap_reply;

/// Answers a request such as `{"command": "summary", "file": "a.heapsnapshot", "top": 5}`. With
/// `"want": "json"` or `"text"`, the other form is left empty. The options hold for this call
/// alone. With a NULL workspace, no snapshot is kept.
HEAPSNAP_API heapsnap_status heapsnap_request(const heapsnap_workspace* workspace,
                                              const char* request, const heapsnap_options* options,
                                              heapsnap_reply** result, heapsnap_error** error);
HEAPSNAP_API void heapsnap_reply_free(heapsnap_reply* reply);

#ifdef __cplusplus
}
#endif

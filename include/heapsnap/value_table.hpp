// The fields of many objects, as typed columns.
// A table owns its data. The functions are safe to call from any thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "heapsnap/column.hpp"
#include "heapsnap/export.hpp"
#include "heapsnap/node.hpp"
#include "heapsnap/string_pool.hpp"

namespace heapsnap {

struct ValueColumn {
  /// `null` is for a missing field, `null` and `undefined`; `unknown` for what the file lacks.
  /// An object is the text of its preview, and a string that was cut ends in `…`.
  enum class Cell : std::uint8_t { null, unknown, boolean, number, text };
  /// What fits every cell that has a value. A mixture is text.
  enum class Type : std::uint8_t { boolean, integer, number, text };

  std::string name{};
  Type type = Type::text;
  Array<Cell> cells{};
  Array<double> numbers{};     ///< by row, for the cells that are numbers or booleans
  Array<StringIndex> codes{};  ///< by row, into `texts`, for the cells with values if type is text
  StringPool texts{};
  std::uint64_t unknown_count = 0;
  bool is_size = false;  ///< bytes of the heap, and not a field that the program has
};

struct ValueTable {
  std::size_t row_count = 0;
  std::vector<ValueColumn> columns{};
  std::vector<std::string> notes{};  ///< what the file lacks
};

/// A row for each node: `id`, each field, `shallow_size` and `retained_size`. A field is a path
/// such as `res.statusCode`, `items[0]` or `headers["x.y"]`. One that has the name of another
/// column is called `.id` or the like. Throws UsageError for a path that cannot be read.
HEAPSNAP_API ValueTable select_fields(const NodeList& nodes,
                                      const std::vector<std::string>& fields);

/// A row for each entry of a Map, Set, array or object: `key` and `value`, then the value's
/// columns as in select_fields(), and `key_retained_size`. Throws UsageError for any other node.
HEAPSNAP_API ValueTable select_entries(const Node& collection,
                                       const std::vector<std::string>& fields = {});

/// A row for each object that is the nearest to dominate some of the nodes, largest first: its
/// `id` and `holder` (its class), their `count`, `shallow_size` and `retained_size`, and for the
/// first hundred rows the holder's `path`.
HEAPSNAP_API ValueTable group_by_holder(const NodeList& nodes);

}  // namespace heapsnap

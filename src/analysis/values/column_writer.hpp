#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "analysis/values/object_reader.hpp"
#include "heapsnap/value_table.hpp"

namespace heapsnap {

/// Fills a column, and finds its type. A cell that is never set is null.
class ColumnWriter {
 public:
  ColumnWriter(std::string name, std::size_t row_count);

  void set_number(std::size_t row, std::uint64_t number);
  void set_text(std::size_t row, std::string_view text);
  /// `node` may be kNoNode, for a value that the file lacks. An object in a row that is not shown
  /// gets no preview.
  void set_value(std::size_t row, ObjectReader& reader, NodeIndex node, bool is_shown = true);

  ValueColumn finish() &&;

 private:
  void set_code(std::size_t row, ValueColumn::Cell cell, StringIndex code);
  StringIndex code_of(const Graph& graph, NodeIndex named);

  ValueColumn column_;
  bool has_strings_ = false;                           // even if the file lacks their text
  Column<StringIndex, std::uint32_t> codes_plus_one_;  // by the graph's strings
  std::unordered_map<NodeIndex, StringIndex> composed_;
};

}  // namespace heapsnap

#include "analysis/values/column_writer.hpp"

#include <cmath>
#include <utility>

#include "analysis/values/primitives.hpp"
#include "analysis/values/value_tree.hpp"
#include "engines/v8_names.hpp"

namespace heapsnap {
namespace {

using Cell = ValueColumn::Cell;

// Strings that were built by appending share their parts, so whole texts can take quadratic room.
constexpr std::size_t kLongestJoinedCell = 500;

// Nothing for a string of which the file has no text at all.
std::optional<std::string> cell_text(ObjectReader& reader, NodeIndex node) {
  const NodeType type = reader.heap().graph().node_types[node];
  if (!is_string(type)) return preview_text(reader, node);
  const std::size_t limit = type == NodeType::string ? std::string::npos : kLongestJoinedCell;
  const StringStart start = read_string(reader.heap(), reader.task(), node, limit);
  if (start.is_incomplete && start.text.empty()) return std::nullopt;
  return start.is_abridged || start.is_incomplete ? start.text + "…" : start.text;
}

}  // namespace

ColumnWriter::ColumnWriter(std::string name, std::size_t row_count) : column_{std::move(name)} {
  column_.cells.resize(row_count);
  column_.numbers.resize(row_count);
  column_.codes.resize(row_count);
}

void ColumnWriter::set_number(std::size_t row, std::uint64_t number) {
  column_.cells[row] = Cell::number;
  column_.numbers[row] = static_cast<double>(number);
}

void ColumnWriter::set_text(std::size_t row, std::string_view text) {
  set_code(row, Cell::text, column_.texts.add(text));
}

void ColumnWriter::set_code(std::size_t row, Cell cell, StringIndex code) {
  column_.cells[row] = cell;
  column_.codes[row] = code;
}

StringIndex ColumnWriter::code_of(const Graph& graph, NodeIndex named) {
  codes_plus_one_.resize(graph.strings.size());
  std::uint32_t& known = codes_plus_one_[graph.node_names[named]];
  if (known == 0) known = raw(column_.texts.add_valid(graph.name(named))) + 1;
  return StringIndex{known - 1};
}

void ColumnWriter::set_value(std::size_t row, ObjectReader& reader, NodeIndex node, bool is_shown) {
  const Graph& graph = reader.heap().graph();
  column_.cells[row] = Cell::unknown;
  if (node != kNoNode) node = reader.unwrap(node);
  if (node == kNoNode) return;
  const NodeType type = graph.node_types[node];
  if (type == NodeType::string && spelling_of(graph, node) == Spelling::whole)
    return set_code(row, Cell::text, code_of(graph, node));
  if (type == NodeType::number || type == NodeType::bigint) {
    const std::optional<std::string_view> text = number_text(graph, node);
    if (!text) return;
    const NodeIndex value = graph.follow(node, EdgeType::internal, v8::kValueEdge);
    column_.numbers[row] = parse_number(*text);
    return set_code(row, Cell::number, code_of(graph, value == kNoNode ? node : value));
  }
  const std::string_view keyword = keyword_of(graph, node);
  if (keyword == "null" || keyword == "undefined") return set_code(row, Cell::null, {});
  if (!is_shown && keyword.empty() && !is_string(type)) return set_text(row, {});

  auto known = composed_.find(node);
  if (known == composed_.end()) {
    has_strings_ |= is_string(type);
    const std::optional<std::string> text =
        keyword.empty() ? cell_text(reader, node) : std::string(keyword);
    if (!text) return;
    known = composed_.emplace(node, column_.texts.add_valid(*text)).first;
  }
  column_.numbers[row] = keyword == "true" ? 1 : 0;
  set_code(row, keyword.empty() ? Cell::text : Cell::boolean, known->second);
}

ValueColumn ColumnWriter::finish() && {
  constexpr double kLargestExact = 9007199254740992.0;
  bool has_boolean = false;
  bool has_number = false;
  bool has_fraction = false;
  bool has_text = has_strings_;
  for (std::size_t row = 0; row < column_.cells.size(); ++row) {
    const Cell cell = column_.cells[row];
    column_.unknown_count += cell == Cell::unknown ? 1 : 0;
    has_boolean |= cell == Cell::boolean;
    has_text |= cell == Cell::text;
    if (cell != Cell::number) continue;
    const double number = column_.numbers[row];
    has_number = true;
    has_fraction |= number != std::trunc(number) || std::abs(number) > kLargestExact;
  }
  using enum ValueColumn::Type;
  // What else a file lacks is nearly always a number.
  if (column_.unknown_count != 0 && !has_boolean && !has_number) has_number = has_fraction = true;
  if (!has_text && has_boolean != has_number)
    column_.type = has_boolean ? boolean : has_fraction ? number : integer;
  return std::move(column_);
}

}  // namespace heapsnap

#include "report/value_fields.hpp"

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "report/format.hpp"
#include "report/grid.hpp"
#include "report/plain_value.hpp"

namespace heapsnap::report {
namespace {

Json value_cell_json(const ValueColumn& column, std::size_t row) {
  using enum ValueColumn::Cell;
  switch (column.cells[row]) {
    case boolean: return column.numbers[row] != 0;
    case number: return number_json(column.numbers[row]);
    case text: return std::string(column.texts[column.codes[row]]);
    default: return {};
  }
}

std::string value_cell_text(const ValueColumn& column, std::size_t row) {
  if (column.cells[row] == ValueColumn::Cell::unknown) return "<unknown>";
  const Json cell = value_cell_json(column, row);
  if (cell.is_null()) return "";
  if (cell.is_string()) return cell;
  if (cell.is_object()) return cell.front();
  if (column.is_size) return format_size(column.numbers[row]);
  return (column.name == "id" ? "@" : "") + cell.dump();
}

}  // namespace

const Shape& shape_of(Tag<ValueColumn>) {
  static constexpr std::array<std::string_view, 4> kTypes{"boolean", "integer", "number", "text"};
  static const Shape shape =
      Fields<ValueColumn>("ValueColumn")
          .key("name", &ValueColumn::name)
          .key("type", [](const ValueColumn& column) { return kTypes.at(raw(column.type)); })
          .key("unknown_count", &ValueColumn::unknown_count);
  return shape;
}

Json rows_json(const ValueTable& table, const Window& window, std::span<const std::size_t> order) {
  Json rows = Json::array();
  for (const std::size_t position : window.of(table.row_count)) {
    const std::size_t row = order.empty() ? position : order[position];
    Json cells = Json::object();
    Json unknown;
    for (const ValueColumn& column : table.columns) {
      cells[column.name] = value_cell_json(column, row);
      if (column.cells[row] == ValueColumn::Cell::unknown) unknown.push_back(column.name);
    }
    if (!unknown.is_null()) cells["$unknown"] = std::move(unknown);
    rows.push_back(std::move(cells));
  }
  return rows;
}

void print_value_table(const ValueTable& table, const Printer& out,
                       std::span<const std::size_t> order) {
  Cells titles;
  for (const ValueColumn& column : table.columns) {
    const bool is_figure = column.name != "id" && (column.type == ValueColumn::Type::integer ||
                                                   column.type == ValueColumn::Type::number);
    titles.push_back((is_figure || column.name.starts_with('>') ? ">" : "") + column.name);
  }
  std::vector<Cells> rows;
  for (const std::size_t position : out.window().of(table.row_count)) {
    Cells& cells = rows.emplace_back();
    for (const ValueColumn& column : table.columns)
      cells.push_back(value_cell_text(column, order.empty() ? position : order[position]));
  }
  out.block(format_grid(titles, std::move(rows), out.window().left_out(table.row_count)));
  for (const std::string& note : table.notes) out.line(note);
}

}  // namespace heapsnap::report

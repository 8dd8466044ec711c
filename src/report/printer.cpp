#include "report/printer.hpp"

#include <algorithm>

#include "report/format.hpp"
#include "report/inert_text.hpp"

namespace heapsnap::report {
namespace {

std::string format_cell(Unit unit, const Json& value, double whole) {
  constexpr std::size_t kLongestName = 48;
  if (value.is_null()) return unit == Unit::plain || unit == Unit::name ? "" : "-";
  if (value.is_string()) {
    const auto& text = value.get_ref<const std::string&>();
    return unit == Unit::name ? printable(text, kLongestName) : text;
  }
  switch (unit) {
    case Unit::count: return format_number(value);
    case Unit::count_change: return (value > 0 ? "+" : "") + format_number(value);
    case Unit::size:
    case Unit::rare_size: return format_size(value);
    case Unit::size_change: return format_growth(value);
    case Unit::share: return format_share(value, whole);
    case Unit::milliseconds: return format_ms(value);
    case Unit::distance: return format_distance(value);
    case Unit::id: return "@" + value.dump();
    case Unit::plain:
    case Unit::name: break;
  }
  return json_text(value);
}

}  // namespace

std::string format_table(const Shape& shape, const std::vector<std::vector<Json>>& rows,
                         const TableOptions& options) {
  std::vector<const Field*> columns;
  bool has_rare_sizes = false;
  for (const Field& field : shape.fields) {
    if (!field.title) continue;
    const auto has_size = [&](const auto& row) { return row[columns.size()] != 0; };
    has_rare_sizes |= field.unit == Unit::rare_size && std::ranges::any_of(rows, has_size);
    columns.push_back(&field);
  }

  Cells titles;
  std::vector<Cells> cells(rows.size());
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const Unit unit = columns[column]->unit;
    if (unit == Unit::rare_size && !has_rare_sizes) continue;
    titles.emplace_back(column == 0 && !options.title.empty() ? options.title
                                                              : *columns[column]->title);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      cells[row].push_back(format_cell(unit, rows[row][column], options.whole));
    }
  }
  return format_grid(titles, std::move(cells), options.left_out);
}

void Printer::line(std::string_view text) const { block(printable(text)); }

void Printer::lines(std::string_view text) const {
  block(printable_lines(text.substr(0, text.size() - (text.ends_with('\n') ? 1 : 0))));
}

void Printer::block(std::string_view text) const { sink_(std::string(text) + '\n'); }

}  // namespace heapsnap::report

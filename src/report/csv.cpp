#include "report/csv.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "report/inert_text.hpp"

namespace heapsnap::report {
namespace {

// With all text quoted, no other separator that a spreadsheet knows can start a cell.
void add_csv_cell(std::string& line, const Json& value) {
  if (!line.empty()) line += ',';
  if (value.is_number_unsigned()) {
    line += std::to_string(value.get<std::uint64_t>());
    return;
  }
  if (!value.is_string()) {
    line += value.is_null() ? "\"\"" : value.dump();
    return;
  }
  std::string text = spreadsheet_text(value.get_ref<const std::string&>());
  boost::algorithm::replace_all(text, "\"", "\"\"");
  line.append("\"").append(text).append("\"");
}

// `cell` gets a column's key and, if that is a record's, the key within it.
template <class Cell>
std::string csv_cells(const Shape& shape, const Cell& cell) {
  std::string line;
  for (const Field& field : shape.fields) {
    if (field.key.empty()) continue;
    if (field.type.shape == nullptr) {
      add_csv_cell(line, cell(std::string(field.key), ""));
      continue;
    }
    for (const Field& inner : field.type.shape().fields) {
      add_csv_cell(line, cell(std::string(field.key), std::string(inner.key)));
    }
  }
  return line + "\r\n";
}

}  // namespace

std::string csv_header(const Shape& shape) {
  return csv_cells(shape, [](const std::string& key, const std::string& inner) {
    return Json(inner.empty() ? key : key + "_" + inner);
  });
}

std::string csv_line(const Shape& shape, const Json& row) {
  return csv_cells(shape, [&](const std::string& key, const std::string& inner) -> const Json& {
    const Json& value = row.at(key);
    return inner.empty() || value.is_null() ? value : value.at(inner);
  });
}

}  // namespace heapsnap::report

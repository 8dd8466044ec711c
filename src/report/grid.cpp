#include "report/grid.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "report/format.hpp"
#include "report/inert_text.hpp"

namespace heapsnap::report {

std::string format_grid(const Cells& titles, std::vector<Cells> rows, std::size_t left_out) {
  constexpr std::size_t kLongestCell = 80;
  Cells& head = *rows.insert(rows.begin(), titles);
  for (std::string& title : head) title.erase(0, title.starts_with('>') ? 1 : 0);
  std::vector<std::size_t> widths(titles.size());
  for (Cells& row : rows) {
    row.resize(titles.size());
    for (std::size_t column = 0; column < row.size(); ++column) {
      row[column] = printable(row[column], kLongestCell);
      widths[column] = std::max(widths[column], display_width(row[column]));
    }
  }
  const std::string text = joined(rows, "\n", [&](const Cells& row) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - display_width(row[column]), ' ');
      line += titles[column].starts_with('>') ? padding + row[column] : row[column] + padding;
      line += "  ";
    }
    return line.erase(line.find_last_not_of(' ') + 1);
  });
  return left_out == 0 ? text : text + "\n" + and_more(left_out);
}

std::string and_more(std::size_t count) { return "... and " + with_commas(count) + " more"; }

}  // namespace heapsnap::report

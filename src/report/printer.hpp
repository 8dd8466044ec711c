// Text for people. What a snapshot says reaches a terminal only through here.
#pragma once

#include <cstddef>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "heapsnap/snapshot.hpp"
#include "report/grid.hpp"
#include "report/shape.hpp"

namespace heapsnap::report {

struct TableOptions {
  std::string_view title{};  ///< in place of the first column's
  double whole = 1;          ///< what Unit::share is a part of
  std::size_t left_out = 0;  ///< rows that the caller has left out already
};

/// `rows` are those of Shape::columns().
std::string format_table(const Shape& shape, const std::vector<std::vector<Json>>& rows,
                         const TableOptions& options);

class Printer {
 public:
  static constexpr std::size_t kDefaultRows = 25;

  Printer(TextSink sink, const Window& window) : sink_(std::move(sink)), window_(window) {}

  const Window& window() const { return window_; }
  /// A printer to the same place, for lists that are to be cut differently.
  Printer with(const Window& window) const { return {sink_, window}; }

  /// Makes the text printable.
  void line(std::string_view text = "") const;
  /// As line(), but the text keeps its line ends.
  void lines(std::string_view text) const;
  /// Adds only a line end, so the text must be printable already.
  void block(std::string_view text) const;
  /// Adds nothing.
  const TextSink& sink() const { return sink_; }

  /// The rows in the window, by their shape's columns.
  template <class Rows>
  void table(const Rows& rows, TableOptions options = {}) const {
    const Shape& shape = shape_of(Tag<std::ranges::range_value_t<Rows>>{});
    std::vector<std::vector<Json>> shown;
    for (const std::size_t position : window_.of(rows.size())) {
      const auto& row = rows[position];
      shown.push_back(shape.columns(&row));
    }
    options.left_out += window_.left_out(rows.size());
    block(format_table(shape, shown, options));
  }

  /// An empty line and the table, unless there are no rows.
  template <class Rows>
  void section(const Rows& rows, const TableOptions& options = {}) const {
    if (rows.empty()) return;
    line();
    table(rows, options);
  }

 private:
  TextSink sink_;
  Window window_;
};

}  // namespace heapsnap::report

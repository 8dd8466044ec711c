// Tables of values, whose columns are known only at run time.
#pragma once

#include <cstddef>
#include <span>

#include "heapsnap/value_table.hpp"
#include "report/printer.hpp"
#include "report/shape.hpp"

namespace heapsnap::report {

/// A column's name and type, without its cells.
const Shape& shape_of(Tag<ValueColumn>);

/// The rows in the window. `order` has each row's position in the table, or is empty.
/// A row lists under "$unknown" the keys that are null because the file lacks their values.
Json rows_json(const ValueTable& table, const Window& window,
               std::span<const std::size_t> order = {});

/// Likewise, with the table's notes below.
void print_value_table(const ValueTable& table, const Printer& out,
                       std::span<const std::size_t> order = {});

}  // namespace heapsnap::report

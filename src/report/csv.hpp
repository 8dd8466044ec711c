// Rows as CSV, with a column for each key. A nested record gives a column for each of its own.
#pragma once

#include <string>

#include "report/shape.hpp"

namespace heapsnap::report {

std::string csv_header(const Shape& shape);
std::string csv_line(const Shape& shape, const Json& row);

}  // namespace heapsnap::report

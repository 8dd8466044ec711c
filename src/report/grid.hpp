#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace heapsnap::report {

using Cells = std::vector<std::string>;

/// Lays out rows in aligned columns, with every cell made printable, and says that `left_out` more
/// follow. A title that starts with ">" aligns its column to the right. No line end comes last.
std::string format_grid(const Cells& titles, std::vector<Cells> rows, std::size_t left_out = 0);

/// Such as "... and 1,200 more".
std::string and_more(std::size_t count);

}  // namespace heapsnap::report

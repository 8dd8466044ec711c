#pragma once

#include <vector>

#include "leaks/explain/parts.hpp"

namespace heapsnap::leaks {

/// Sorts parts into findings, since one bug may show under several holders. Each list starts with
/// the part that names it. Marks the satellites.
std::vector<std::vector<const Part*>> join_parts(LastSnapshot& last, const Census& census,
                                                 Parts& parts, Task& task);

}  // namespace heapsnap::leaks

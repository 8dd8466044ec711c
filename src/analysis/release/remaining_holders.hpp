#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/heap/heap.hpp"
#include "heapsnap/what_if.hpp"

namespace heapsnap {

/// For each release of a single reference, the path that still leads to its target once all the
/// releases are made. Empty if there is none, and for other releases.
std::vector<std::string> remaining_holders(const Heap& heap, Task& task,
                                           std::span<const Release> releases);

}  // namespace heapsnap

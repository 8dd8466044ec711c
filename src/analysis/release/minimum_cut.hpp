#pragma once

#include <optional>
#include <vector>

#include "analysis/heap/heap.hpp"

namespace heapsnap {

/// The fewest droppable references whose removal frees `target`, and of several such sets the one
/// nearest to it. Nothing if there is no such set.
///
/// A WeakMap entry is taken to hang from its key alone, so the answer never relies on dropping a
/// whole WeakMap.
std::optional<std::vector<EdgeIndex>> find_minimum_cut(const Heap& heap, Task& task,
                                                       NodeIndex target);

}  // namespace heapsnap

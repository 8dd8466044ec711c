#pragma once

#include <cstdint>

#include "base/task.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// Adds up sizes over each node and those that it dominates. `total` is at least their sum.
SizeColumn compute_retained_sizes(const SizeColumn& shallow_sizes, std::uint64_t total,
                                  const NodeColumn<NodeIndex>& dominators, NodeIndex root,
                                  Task& task);

}  // namespace heapsnap

#pragma once

#include "analysis/figures/essential_edges.hpp"
#include "base/task.hpp"

namespace heapsnap {

/// Turns the tree's parents into immediate dominators, on all cores. This is fast on real heaps,
/// but would be quadratic on some shapes: it gives up, and returns false, after linear time.
bool lift_to_dominators(const EssentialEdges& essential, SpanningTree& tree, Task& task);

}  // namespace heapsnap

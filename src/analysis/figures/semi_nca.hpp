#pragma once

#include "analysis/figures/essential_edges.hpp"
#include "base/task.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// The dominators of any graph, in O(edges log nodes) time, on one thread.
NodeColumn<NodeIndex> semi_nca_dominators(const EssentialEdges& essential, Task& task);

}  // namespace heapsnap

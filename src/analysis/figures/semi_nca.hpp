#pragma once

#include "analysis/figures/essential_edges.hpp"
#include "base/task.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// The dominators of any graph, in O(edges log nodes) time, on one thread.
/// The tree only lends its memory, and the root as parent of what it does not reach.
NodeColumn<NodeIndex> semi_nca_dominators(const EssentialEdges& essential, SpanningTree tree,
                                          Task& task);

}  // namespace heapsnap

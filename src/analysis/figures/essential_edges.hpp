#pragma once

#include <vector>

#include "analysis/figures/weak_map_pairs.hpp"
#include "base/task.hpp"
#include "graph/bit_set.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// The graph whose dominators DevTools computes: the *essential* edges, which count as retaining.
struct EssentialEdges {
  EdgeSet ignored;                 ///< the edges that are not essential
  NodeSet joins;                   ///< the nodes that several essential edges enter, and the root
  std::vector<NodeIndex> orphans;  ///< the nodes that none enters, which hang from the root
};

/// An edge is essential unless it is weak, a loop, a shortcut that is not the root's, the table's
/// half of a WeakMap pair, or enters the page's objects from outside them and the root.
EssentialEdges find_essential_edges(const Graph& graph, const WeakMapPairs& pairs, Task& task);

}  // namespace heapsnap

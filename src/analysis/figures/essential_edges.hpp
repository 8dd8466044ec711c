#pragma once

#include <vector>

#include "analysis/figures/weak_map_pairs.hpp"
#include "base/task.hpp"
#include "graph/bit_set.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// The graph whose dominators DevTools computes: the *essential* edges, which count as retaining.
struct EssentialEdges {
  const Graph& graph;
  const WeakMapPairs& pairs;
  NodeSet page_objects;            ///< what strong edges reach from the page's roots
  std::vector<NodeIndex> orphans;  ///< the nodes that none enters, which hang from the root

  /// An edge is essential unless it is weak, a loop, a shortcut that is not the root's, the table's
  /// half of a WeakMap pair, or enters the page's objects from outside them and the root. Those
  /// into the root change nothing, and are left out too.
  bool contains(NodeIndex source, EdgeIndex edge, NodeIndex target) const {
    const EdgeType type = graph.edge_types[edge];
    if (type == EdgeType::weak || target == source || target == graph.root) return false;
    const bool enters_page = page_objects.contains(target) && !page_objects.contains(source);
    if ((type == EdgeType::shortcut || enters_page) && source != graph.root) return false;
    return !pairs.may_be_table(source) || !pairs.is_from_table(source, edge);
  }
};

/// A shallow tree of essential edges.
struct SpanningTree {
  NodeColumn<NodeIndex> parents;  ///< the root, for itself and the nodes that it does not reach
  NodeSet reached;
};

struct SpannedEdges {
  EssentialEdges essential;
  SpanningTree tree;
};

/// One search finds both.
SpannedEdges span_essential_edges(const Graph& graph, const WeakMapPairs& pairs, Task& task);

}  // namespace heapsnap

#pragma once

#include "base/task.hpp"
#include "graph/bit_set.hpp"
#include "graph/sweep.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// The nodes that strong edges reach from the root, without those where `is_blocked(source, edge)`.
template <class IsBlocked>
NodeSet reach_from_root(const Graph& graph, Task& task, const IsBlocked& is_blocked) {
  NodeSet reached(graph.node_count());
  Sweep pending(graph.node_count());
  reached.insert(graph.root);
  pending.add(graph.root);
  pending.drain(task, [&](NodeIndex node) {
    for (const EdgeIndex edge : graph.edges(node)) {
      const NodeIndex child = graph.edge_targets[edge];
      if (reached.contains(child) || graph.edge_types[edge] == EdgeType::weak ||
          is_blocked(node, edge))
        continue;
      reached.insert(child);
      pending.add(child);
    }
  });
  return reached;
}

}  // namespace heapsnap

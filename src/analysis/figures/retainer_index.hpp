#pragma once

#include "graph/node_groups.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// The strong edges that enter each node.
using RetainerIndex = NodeGroups<EdgeIndex>;

inline RetainerIndex index_retainers(const Graph& graph, Task& task) {
  task.begin("finding retainers");
  return {graph.node_count(), graph.edge_targets, task,
          [&](EdgeIndex edge) { return graph.edge_types[edge] != EdgeType::weak; }};
}

}  // namespace heapsnap

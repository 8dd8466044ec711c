#include "analysis/figures/store_holders.hpp"

#include "base/text.hpp"
#include "engines/v8_names.hpp"

namespace heapsnap {

StoreHolders::StoreHolders(const Graph& graph, Task& task)
    : graph_(&graph), holders_(graph.node_count()) {
  for (const NodeIndex node : graph.nodes()) {
    task.poll(raw(node));
    for (const EdgeIndex edge : graph.edges(node)) {
      if (graph.edge_types[edge] != EdgeType::internal) continue;
      const NodeIndex store = graph.edge_targets[edge];
      const NodeType type = graph.node_types[store];
      if (type != NodeType::array && type != NodeType::hidden && type != NodeType::native) continue;
      if (holders_[store] != 0) continue;
      const std::string_view name = graph.edge_text(edge);
      if (name == v8::kTableEdge) holders_[store] = kTableMark;
      if (v8::is_among(name, v8::kMirrorStoreEdges)) claim_store(node, store);
    }
  }
}

// A global's store holds a cell for each variable, and the cell holds the value.
void StoreHolders::claim_store(NodeIndex holder, NodeIndex store) {
  holders_[store] = raw(holder) + 1;
  for (const EdgeIndex edge : graph_->edges(store)) {
    const NodeIndex child = graph_->edge_targets[edge];
    const NodeType type = graph_->node_types[child];
    if ((type == NodeType::hidden || type == NodeType::native) &&
        graph_->name(child) == v8::kPropertyCell) {
      holders_[child] = raw(holder) + 1;
    }
  }
}

bool StoreHolders::is_droppable(NodeIndex source, EdgeIndex edge) const {
  const NodeType type = graph_->node_types[source];
  if (type == NodeType::synthetic || source == graph_->root) return false;
  if (type == NodeType::native && graph_->name(source) == v8::kEventListener) return true;
  switch (graph_->edge_types[edge]) {
    case EdgeType::context: return true;
    case EdgeType::property: return graph_->edge_text(edge) != v8::kPrototypeEdge;
    case EdgeType::element: return type != NodeType::native && type != NodeType::hidden;
    case EdgeType::hidden: return holders_[source] == kTableMark;
    case EdgeType::internal:
      return holders_[source] == kTableMark
                 ? leading_integer(graph_->edge_text(edge)).has_value()
                 : v8::parse_pair_name(graph_->edge_text(edge)).has_value();
    default: return false;
  }
}

}  // namespace heapsnap

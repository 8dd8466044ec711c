#include "analysis/figures/roots.hpp"

#include "engines/v8_names.hpp"

namespace heapsnap {
namespace {

bool is_document_dom_trees(const Graph& graph, NodeIndex node) {
  return graph.node_types[node] == NodeType::synthetic && graph.name(node) == v8::kDocumentDomTrees;
}

}  // namespace

std::vector<NodeIndex> user_roots(const Graph& graph) {
  std::vector<NodeIndex> roots;
  for (const EdgeIndex edge : graph.edges(graph.root)) {
    const NodeIndex node = graph.edge_targets[edge];
    if (graph.node_types[node] != NodeType::synthetic || is_document_dom_trees(graph, node)) {
      roots.push_back(node);
    }
  }
  return roots;
}

std::vector<NodeIndex> page_roots(const Graph& graph) {
  std::vector<NodeIndex> roots;
  for (const EdgeIndex edge : graph.edges(graph.root)) {
    const NodeIndex node = graph.edge_targets[edge];
    const EdgeType type = graph.edge_types[edge];
    if (type == EdgeType::shortcut ||
        (type == EdgeType::element && is_document_dom_trees(graph, node))) {
      roots.push_back(node);
    }
  }
  return roots;
}

}  // namespace heapsnap

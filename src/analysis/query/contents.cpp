#include "analysis/query/contents.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/text.hpp"

namespace heapsnap {

EdgeIndex find_member(const Graph& graph, NodeIndex node, std::string_view name) {
  const std::optional<std::int64_t> number = leading_integer(name);
  const bool is_number = number && std::to_string(*number) == name;
  EdgeIndex found = kNoEdge;
  for (const EdgeIndex edge : graph.edges(node)) {
    const EdgeType type = graph.edge_types[edge];
    const bool matches = Graph::is_indexed(type) ? is_number && graph.edge_names[edge] == *number
                         : type == EdgeType::shortcut ? graph.edge_name(edge) == name
                                                      : graph.edge_text(edge) == name;
    if (!matches) continue;
    if (type == EdgeType::property || type == EdgeType::element || type == EdgeType::context)
      return edge;
    if (found == kNoEdge || graph.edge_types[found] == EdgeType::weak) found = edge;
  }
  return found;
}

std::vector<EdgeIndex> array_items(const Graph& graph, NodeIndex node) {
  std::vector<EdgeIndex> items;
  for (const EdgeIndex edge : graph.edges(node)) {
    if (graph.edge_types[edge] == EdgeType::element) items.push_back(edge);
  }
  std::ranges::stable_sort(items, {}, [&](EdgeIndex edge) { return graph.edge_names[edge]; });
  return items;
}

std::vector<EdgeIndex> visible_variables(const Graph& graph, NodeIndex node) {
  std::vector<EdgeIndex> variables;
  std::unordered_set<std::string_view> names;
  std::unordered_set<NodeIndex> scopes;
  while (node != kNoNode && scopes.insert(node).second) {
    for (const EdgeIndex edge : graph.edges(node)) {
      if (graph.edge_types[edge] == EdgeType::context &&
          names.insert(graph.edge_text(edge)).second) {
        variables.push_back(edge);
      }
    }
    const bool is_function = graph.node_types[node] == NodeType::closure;
    node = graph.follow(node, EdgeType::internal, is_function ? "context" : "previous");
  }
  return variables;
}

}  // namespace heapsnap

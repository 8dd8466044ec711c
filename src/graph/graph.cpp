#include "heapsnap/graph.hpp"

#include <algorithm>
#include <optional>

#include "base/text.hpp"

namespace heapsnap {

Graph::Graph()
    : node_type_names{"hidden",
                      "array",
                      "string",
                      "object",
                      "code",
                      "closure",
                      "regexp",
                      "number",
                      "native",
                      "synthetic",
                      "concatenated string",
                      "sliced string",
                      "symbol",
                      "bigint",
                      "object shape",
                      "wasm object",
                      "undefined"},
      edge_type_names{"context", "element", "property", "internal", "hidden", "shortcut", "weak"} {}

NodeIndex Graph::source(EdgeIndex edge) const {
  const EdgeIndex* after = std::upper_bound(first_edges.begin(), first_edges.end(), edge);
  return static_cast<NodeIndex>(after - first_edges.begin() - 1);
}

std::string Graph::edge_name(EdgeIndex edge) const {
  if (is_indexed(edge_types[edge])) return std::to_string(edge_names[edge]);
  if (edge_types[edge] == EdgeType::shortcut) {
    if (const auto number = leading_integer(edge_text(edge))) return std::to_string(*number);
  }
  return std::string(edge_text(edge));
}

NodeIndex Graph::follow(NodeIndex node, EdgeType type, std::string_view text) const {
  for (const EdgeIndex edge : edges(node)) {
    if (edge_types[edge] == type && edge_text(edge) == text) return edge_targets[edge];
  }
  return kNoNode;
}

}  // namespace heapsnap

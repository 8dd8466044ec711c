#pragma once

#include <cstddef>
#include <cstdint>

#include "base/task.hpp"
#include "graph/growing_array.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// Fills a graph's columns from nodes and edges that come one at a time, the edges in any order.
/// It checks nothing: that is for whoever knows how to name the fault.
class GraphAssembler {
 public:
  struct Node {
    NodeType type;
    StringIndex name;
    std::uint64_t id;
    std::uint64_t self_size;
    Detachedness detachedness = Detachedness::unknown;
  };

  struct Edge {
    NodeIndex source;
    NodeIndex target;
    EdgeType type;
    std::uint32_t name;  ///< as in Graph::edge_names
  };

  /// For what is not a node or edge, such as strings.
  Graph& graph() { return graph_; }
  std::size_t node_count() const { return nodes_.size(); }
  std::size_t edge_count() const { return edges_.size(); }
  const Node& node(NodeIndex index) const { return nodes_[raw(index)]; }

  /// Whether the limits allow one more node, of this size.
  bool has_room_for(std::uint64_t self_size) const;
  NodeIndex add_node(const Node& node);
  void add_edge(const Edge& edge) { edges_.push_back(edge); }

  /// A node's edges keep the order in which they were added.
  Graph finish(Task& task) &&;

 private:
  void place_nodes(Task& task);
  void place_edges(Task& task);

  Graph graph_;
  GrowingArray<Node> nodes_;
  GrowingArray<Edge> edges_;
};

}  // namespace heapsnap

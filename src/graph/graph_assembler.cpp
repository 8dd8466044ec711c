#include "graph/graph_assembler.hpp"

#include <utility>

#include "base/limits.hpp"

namespace heapsnap {

bool GraphAssembler::has_room_for(std::uint64_t self_size) const {
  return nodes_.size() < kMaxNodes && self_size <= kMaxTotalSize - graph_.total_self_size;
}

NodeIndex GraphAssembler::add_node(const Node& node) {
  nodes_.push_back(node);
  graph_.total_self_size += node.self_size;
  return static_cast<NodeIndex>(nodes_.size() - 1);
}

Graph GraphAssembler::finish(Task& task) && {
  place_nodes(task);
  place_edges(task);
  graph_.strings.shrink_to_fit();
  return std::move(graph_);
}

void GraphAssembler::place_nodes(Task& task) {
  const std::size_t count = nodes_.size();
  graph_.node_types.resize(count);
  graph_.node_names.resize(count);
  graph_.node_ids.resize(count);
  graph_.self_sizes.resize(count);
  graph_.detachedness.resize(count);
  graph_.trace_node_ids.resize(count);
  for (const NodeIndex index : graph_.nodes()) {
    task.poll(raw(index));
    const Node& node = nodes_[raw(index)];
    graph_.node_types[index] = node.type;
    graph_.node_names[index] = node.name;
    graph_.node_ids.set(index, node.id);
    graph_.self_sizes.set(index, node.self_size);
    graph_.detachedness[index] = node.detachedness;
    if (node.detachedness != Detachedness::unknown) graph_.has_detachedness_field = true;
  }
}

// A counting sort. Each entry of first_edges starts at its node's end, and moves back.
void GraphAssembler::place_edges(Task& task) {
  graph_.first_edges.resize(nodes_.size() + 1);
  graph_.edge_types.resize(edges_.size());
  graph_.edge_names.resize(edges_.size());
  graph_.edge_targets.resize(edges_.size());
  for (std::size_t position = 0; position < edges_.size(); ++position) {
    task.poll(position);
    EdgeIndex& count = graph_.first_edges[edges_[position].source];
    count = EdgeIndex{raw(count) + 1};
  }
  std::uint32_t total = 0;
  for (EdgeIndex& entry : graph_.first_edges) entry = EdgeIndex{total += raw(entry)};
  for (std::size_t position = edges_.size(); position-- != 0;) {
    task.poll(position);
    const Edge& edge = edges_[position];
    EdgeIndex& place = graph_.first_edges[edge.source];
    place = EdgeIndex{raw(place) - 1};
    graph_.edge_types[place] = edge.type;
    graph_.edge_names[place] = edge.name;
    graph_.edge_targets[place] = edge.target;
  }
}

}  // namespace heapsnap

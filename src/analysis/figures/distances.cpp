#include "analysis/figures/distances.hpp"

#include <vector>

#include "analysis/figures/roots.hpp"
#include "base/text.hpp"
#include "engines/v8_names.hpp"
#include "graph/bit_set.hpp"
#include "graph/growing_array.hpp"
#include "graph/prefetch.hpp"

namespace heapsnap {
namespace {

// V8 links some of its own tables in ways that would make objects look closer than they are.
bool has_misleading_edges(const Graph& graph, NodeIndex node) {
  const NodeType type = graph.node_types[node];
  return (type == NodeType::hidden && graph.name(node) == v8::kNativeContext) ||
         (type == NodeType::array && graph.name(node) == v8::kMapDescriptors);
}

class DistanceSearch {
 public:
  DistanceSearch(const Graph& graph, const WeakMapPairs& pairs, Task& task)
      : graph_(graph),
        pairs_(pairs),
        task_(task),
        distances_(graph.node_count(), kUnreachable),
        reached_(graph.node_count()),
        misleading_(graph.node_count()) {
    for (const NodeIndex node : graph.nodes()) {
      if (has_misleading_edges(graph, node)) misleading_.insert(node);
    }
  }

  NodeColumn<Distance> run() && {
    const std::vector<NodeIndex> roots = user_roots(graph_);
    search(roots, 1);
    search({graph_.root}, roots.empty() ? 0 : kSystemDistance);
    return std::move(distances_);
  }

 private:
  void search(const std::vector<NodeIndex>& starts, Distance distance) {
    const auto enqueue = [&](NodeIndex node) {
      reached_.insert(node);
      distances_[node] = distance;
      next_level_.push_back(node);
    };
    for (const NodeIndex node : starts) enqueue(node);
    for (std::size_t step = 0; !next_level_.empty();) {
      ++distance;
      std::swap(level_, next_level_);
      next_level_.clear();
      for (std::size_t position = 0; position < level_.size(); ++position) {
        task_.poll(++step);
        look_ahead(position);
        const NodeIndex node = level_[position];
        for (const EdgeIndex edge : graph_.edges(node)) {
          const NodeIndex target = graph_.edge_targets[edge];
          if (!reached_.contains(target) && follows(node, edge)) enqueue(target);
        }
      }
    }
  }

  void look_ahead(std::size_t position) const {
    if (position + 16 >= level_.size()) return;
    prefetch(&graph_.first_edges[level_[position + 16]]);
    const std::size_t edge = raw(graph_.first_edges[level_[position + 8]]);
    prefetch(graph_.edge_targets.data() + edge);
    prefetch(graph_.edge_types.data() + edge);
    prefetch(graph_.edge_names.data() + edge);
  }

  bool follows(NodeIndex source, EdgeIndex edge) {
    if (graph_.edge_types[edge] == EdgeType::weak) return false;
    if (misleading_.contains(source)) [[unlikely]] {
      if (graph_.node_types[source] == NodeType::array) return !is_descriptor_link(edge);
      if (graph_.edge_text(edge) == v8::kSloppyFunctionMapEdge) return false;
    }
    return !pairs_.is_pair(edge) || waiting_pairs_.completes(graph_, edge);
  }

  bool is_descriptor_link(EdgeIndex edge) const {
    const std::int64_t slot = leading_integer(graph_.edge_name(edge)).value_or(0);
    return slot >= 2 && slot % 3 == 1;
  }

  const Graph& graph_;
  const WeakMapPairs& pairs_;
  Task& task_;
  NodeColumn<Distance> distances_;
  NodeSet reached_;
  NodeSet misleading_;
  GrowingArray<NodeIndex> level_;
  GrowingArray<NodeIndex> next_level_;
  WaitingPairs waiting_pairs_;
};

}  // namespace

NodeColumn<Distance> compute_distances(const Graph& graph, const WeakMapPairs& pairs, Task& task) {
  return DistanceSearch(graph, pairs, task).run();
}

}  // namespace heapsnap

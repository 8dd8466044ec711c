#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "analysis/heap/heap.hpp"
#include "engines/hermes_names.hpp"
#include "graph/bit_set.hpp"

namespace heapsnap {

/// References that are to count as gone, each from some step on. A reference takes its mirror
/// images in backing stores with it; see StoreHolders.
class CutReferences {
 public:
  CutReferences(const Heap& heap, Task& task)
      : heap_(heap), graph_(heap.graph()), task_(task), targets_(graph_.node_count()) {}

  /// Call these in the order of the steps.
  void cut_edge(EdgeIndex edge, std::uint32_t step) {
    holders_ = &heap_.store_holders(task_);
    const NodeIndex target = graph_.edge_targets[edge];
    targets_.insert(target);
    edges_.try_emplace(edge, step);
    members_.try_emplace({graph_.source(edge), target}, step);
  }
  void cut_all_edges_to(NodeIndex node, std::uint32_t step) {
    targets_.insert(node);
    nodes_.try_emplace(node, step);
  }

  /// The first step that removes `edge`, which leaves `source`.
  std::optional<std::uint32_t> step_of(NodeIndex source, EdgeIndex edge) const {
    const NodeIndex target = graph_.edge_targets[edge];
    if (!targets_.contains(target)) return std::nullopt;
    std::optional<std::uint32_t> first;
    const auto look_up = [&](const auto& steps, const auto& key) {
      const auto found = steps.find(key);
      if (found != steps.end() && (!first || found->second < *first)) first = found->second;
    };
    look_up(nodes_, target);
    look_up(edges_, edge);
    if (holders_ != nullptr &&
        (holders_->holder(source) != source || hermes::is_field_slot(graph_, edge))) {
      look_up(members_, std::pair(holders_->holder(source), target));
    }
    return first;
  }

 private:
  const Heap& heap_;
  const Graph& graph_;
  Task& task_;
  const StoreHolders* holders_ = nullptr;
  NodeSet targets_;
  std::map<NodeIndex, std::uint32_t> nodes_;
  std::map<EdgeIndex, std::uint32_t> edges_;
  std::map<std::pair<NodeIndex, NodeIndex>, std::uint32_t> members_;
};

}  // namespace heapsnap

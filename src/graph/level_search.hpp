#pragma once

#include <cstddef>
#include <span>
#include <utility>

#include "base/task.hpp"
#include "graph/bit_set.hpp"
#include "graph/growing_array.hpp"
#include "graph/prefetch.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// A breadth-first search that takes each large level in file order, so that the graph's columns
/// are read forwards rather than at random.
class LevelSearch {
 public:
  LevelSearch(const Graph& graph, Task& task)
      : graph_(graph), task_(task), reached_(graph.node_count()), sorter_(graph.node_count()) {}

  const NodeSet& reached() const { return reached_; }

  /// Goes on from `starts`, even if they were reached before. Asks `enters(source, edge, target)`
  /// about each edge to a node that is not reached yet, and gives each new level to `on_level`.
  template <class Enters, class OnLevel>
  void run(std::span<const NodeIndex> starts, const Enters& enters, const OnLevel& on_level) {
    for (const NodeIndex node : starts) reached_.insert(node);
    for (scan(starts, enters); !next_level_.empty(); scan(level_.items(), enters)) {
      on_level(take_level());
    }
  }

 private:
  static constexpr std::size_t kLookAhead = 12;
  // Sorting reads a word for every 64 nodes of the graph, which a smaller level would not repay.
  static constexpr std::size_t kLevelsWorthSorting = 512;

  template <class Enters>
  void scan(std::span<const NodeIndex> level, const Enters& enters) {
    const NodeIndex* const targets = graph_.edge_targets.data();
    for (std::size_t position = 0; position < level.size(); ++position) {
      task_.poll(++steps_);
      if (position + 2 * kLookAhead < level.size()) look_ahead(level.subspan(position));
      const NodeIndex source = level[position];
      for (const EdgeIndex edge : graph_.edges(source)) {
        const NodeIndex target = targets[raw(edge)];
        if (reached_.contains(target) || !enters(source, edge, target)) continue;
        reached_.insert(target);
        next_level_.push_back(target);
      }
    }
  }

  std::span<const NodeIndex> take_level() {
    std::swap(level_, next_level_);
    next_level_.clear();
    if (level_.size() > graph_.node_count() / kLevelsWorthSorting) {
      for (const NodeIndex node : level_.items()) sorter_.insert(node);
      level_.clear();
      sorter_.for_each([&](NodeIndex node) { level_.push_back(node); });
      sorter_.clear();
    }
    return level_.items();
  }

  void look_ahead(std::span<const NodeIndex> coming) const {
    prefetch(&graph_.first_edges[coming[2 * kLookAhead]]);
    const std::size_t edge = raw(graph_.first_edges[coming[kLookAhead]]);
    prefetch(graph_.edge_targets.data() + edge);
    prefetch(graph_.edge_types.data() + edge);
  }

  const Graph& graph_;
  Task& task_;
  NodeSet reached_;
  NodeSet sorter_;
  GrowingArray<NodeIndex> level_;
  GrowingArray<NodeIndex> next_level_;
  std::size_t steps_ = 0;
};

}  // namespace heapsnap

#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "base/task.hpp"
#include "graph/bit_set.hpp"
#include "graph/prefetch.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// A breadth-first search that takes each large level in file order, so that the graph's columns
/// are read forwards rather than at random. It needs three bits a node.
class LevelSearch {
 public:
  LevelSearch(const Graph& graph, Task& task)
      : graph_(graph),
        task_(task),
        reached_(graph.node_count()),
        level_{{}, NodeSet(graph.node_count())},
        next_{{}, NodeSet(graph.node_count())} {}

  const NodeSet& reached() const { return reached_; }

  /// Goes on from `starts`, even if they were reached before. Asks `enters(source, edge, target)`
  /// about each edge to a node that is not reached yet. Gives the nodes that it enters, some at a
  /// time, to `visit(nodes, steps)`, with the number of steps that they are from the starts.
  template <class Enters, class Visit>
  void run(std::span<const NodeIndex> starts, const Enters& enters, const Visit& visit) {
    for (const NodeIndex node : starts) reached_.insert(node);
    scan(starts, enters);
    for (int steps = 1; !next_.listed.empty(); ++steps) {
      level_.listed.swap(next_.listed);
      next_.listed.clear();
      const auto take_listed = [&] {
        visit(std::span<const NodeIndex>(level_.listed), steps);
        scan(level_.listed, enters);
      };
      if (level_.listed.size() < most_listed_) {
        take_listed();
        continue;
      }
      std::swap(level_.others, next_.others);
      for (const NodeIndex node : level_.listed) level_.others.insert(node);
      level_.listed.clear();
      level_.others.for_each([&](NodeIndex node) {
        level_.listed.push_back(node);
        if (level_.listed.size() < kBatchSize) return;
        take_listed();
        level_.listed.clear();
      });
      take_listed();
      level_.others.clear();
    }
  }

 private:
  static constexpr std::size_t kLookAhead = 12;
  static constexpr std::size_t kBatchSize = 4096;

  struct Level {
    std::vector<NodeIndex> listed;
    NodeSet others;  ///< once the list is full
  };

  template <class Enters>
  void scan(std::span<const NodeIndex> nodes, const Enters& enters) {
    const NodeIndex* const targets = graph_.edge_targets.data();
    for (std::size_t position = 0; position < nodes.size(); ++position) {
      task_.poll(++steps_);
      if (position + 2 * kLookAhead < nodes.size()) look_ahead(nodes.subspan(position));
      const NodeIndex source = nodes[position];
      for (const EdgeIndex edge : graph_.edges(source)) {
        const NodeIndex target = targets[raw(edge)];
        if (reached_.contains(target) || !enters(source, edge, target)) continue;
        reached_.insert(target);
        if (next_.listed.size() < most_listed_) {
          next_.listed.push_back(target);
        } else {
          next_.others.insert(target);
        }
      }
    }
  }

  void look_ahead(std::span<const NodeIndex> coming) const {
    prefetch(&graph_.first_edges[coming[2 * kLookAhead]]);
    const std::size_t edge = raw(graph_.first_edges[coming[kLookAhead]]);
    prefetch(graph_.edge_targets.data() + edge);
    prefetch(graph_.edge_types.data() + edge);
  }

  const Graph& graph_;
  Task& task_;
  // Sorting reads a word for every 64 nodes of the graph, which a smaller level would not repay.
  const std::size_t most_listed_ = graph_.node_count() / 512 + 8;
  NodeSet reached_;
  Level level_;
  Level next_;
  std::size_t steps_ = 0;
};

}  // namespace heapsnap

// The rows of the Summary view.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "analysis/figures/class_tree.hpp"
#include "analysis/figures/scripts.hpp"
#include "heapsnap/summary.hpp"

namespace heapsnap {

/// Sums the figures that need no dominators, from nodes that come with their distance.
class OwnFigures {
 public:
  explicit OwnFigures(const CountedNodes& counted)
      : counted_(counted), rows_(counted.classes.keys.size()) {}

  void add(NodeIndex node, Distance distance) {
    if (!counted_.contains(node)) return;
    Row& row = rows_[raw(counted_.classes.of_node[node])];
    row.shallow_size += counted_.shallow_sizes[node];
    if (has_native_sizes_) row.native_size += counted_.graph.native_sizes[node];
    ++row.count;
    row.distance = std::min(row.distance, distance);
  }

  /// A row for each class with a counted node, in no particular order.
  std::vector<ClassSummary> rows(std::span<const RetainedByClass> retained,
                                 const ScriptNames& scripts) const;

 private:
  struct Row {
    std::uint64_t shallow_size = 0;
    std::uint64_t native_size = 0;
    std::uint32_t count = 0;
    Distance distance = std::numeric_limits<Distance>::max();
  };

  CountedNodes counted_;
  bool has_native_sizes_ = counted_.graph.native_sizes.size() != 0;
  std::vector<Row> rows_;
};

/// Keeps the rows that pass the options' name filter, in the order that they ask for.
std::vector<ClassSummary> arrange_rows(const std::vector<ClassSummary>& rows,
                                       const SummaryOptions& options);

}  // namespace heapsnap

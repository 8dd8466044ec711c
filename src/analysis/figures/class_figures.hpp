// The rows of the Summary view.
#pragma once

#include <vector>

#include "analysis/figures/classes.hpp"
#include "analysis/figures/dominator_tree.hpp"
#include "analysis/figures/scripts.hpp"
#include "base/task.hpp"
#include "graph/bit_set.hpp"
#include "heapsnap/summary.hpp"

namespace heapsnap {

/// What the rows are summed from.
struct NodeFigures {
  const Graph& graph;
  const Classes& classes;
  const ScriptNames& script_names;
  const DominatorTree& dominator_tree;
  const NodeColumn<Distance>& distances;
  const SizeColumn& shallow_sizes;
  const SizeColumn& retained_sizes;
  const SizeColumn* retained_native_sizes;  ///< null unless the graph has native sizes
};

/// A row for each class with a *counted* node: one whose shallow size is not 0, and that is in
/// `only` if given. Rows come in no particular order.
std::vector<ClassSummary> compute_class_figures(const NodeFigures& heap, Task& task,
                                                const NodeSet* only = nullptr);

/// Keeps the rows that pass the options' name filter, in the order that they ask for.
std::vector<ClassSummary> arrange_rows(std::vector<ClassSummary> rows,
                                       const SummaryOptions& options);

}  // namespace heapsnap

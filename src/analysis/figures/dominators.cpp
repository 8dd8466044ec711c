#include "analysis/figures/dominators.hpp"

#include <utility>

#include "analysis/figures/essential_edges.hpp"
#include "analysis/figures/lifting.hpp"
#include "analysis/figures/semi_nca.hpp"

namespace heapsnap {

NodeColumn<NodeIndex> compute_dominators(const Graph& graph, const WeakMapPairs& pairs,
                                         Task& task) {
  auto [essential, tree] = span_essential_edges(graph, pairs, task);
  if (lift_to_dominators(essential, tree, task)) return std::move(tree.parents);
  return semi_nca_dominators(essential, std::move(tree), task);
}

}  // namespace heapsnap

#include "analysis/release/remaining_holders.hpp"

#include <algorithm>

#include "analysis/paths/tree_paths.hpp"
#include "analysis/release/cut_references.hpp"

namespace heapsnap {

std::vector<std::string> remaining_holders(const Heap& heap, Task& task,
                                           std::span<const Release> releases) {
  const auto is_single = [](const Release& release) { return release.edges.size() == 1; };
  std::vector<std::string> paths(releases.size());
  if (std::ranges::none_of(releases, is_single)) return paths;
  CutReferences cuts(heap, task);
  for (const Release& release : releases) {
    for (const NodeIndex node : release.nodes) cuts.cut_all_edges_to(node, 0);
    for (const EdgeIndex edge : release.edges) cuts.cut_edge(edge, 0);
  }
  const PathTree tree(
      heap.graph(), heap.weak_map_pairs(task), task,
      [&](NodeIndex source, EdgeIndex edge) { return cuts.step_of(source, edge).has_value(); });
  TreePaths texts(heap, task, tree);
  for (std::size_t step = 0; step < releases.size(); ++step) {
    if (!is_single(releases[step])) continue;
    const NodeIndex target = heap.graph().edge_targets[releases[step].edges.front()];
    if (tree.reaches(target)) paths[step] = texts.describe(target).text;
  }
  return paths;
}

}  // namespace heapsnap

#include "leaks/explain/ways_in.hpp"

#include "graph/bit_set.hpp"

namespace heapsnap::leaks {

WayFinder::WayFinder(const Graph& graph, const PathTree& tree)
    : graph_(graph), tree_(tree), positions_(graph.node_count()), way_of_(graph.node_count()) {
  std::uint32_t position = 0;
  for (const NodeIndex node : tree.order()) positions_[node] = position++;
}

std::vector<WayIn> WayFinder::find(std::span<const NodeIndex> chosen,
                                   std::span<const NodeIndex> members) {
  BitSet<std::uint32_t> starts(graph_.node_count());
  for (const NodeIndex node : chosen) starts.insert(positions_[node]);
  BitSet<std::uint32_t> all = starts.copy();
  for (const NodeIndex node : members) all.insert(positions_[node]);
  all.erase(0);

  std::vector<WayIn> ways;
  all.for_each([&](std::uint32_t position) {
    const NodeIndex node = tree_.order()[position];
    std::uint32_t& way = way_of_[node] = way_of_[tree_.parent(node)];
    if (way == 0 && starts.contains(position)) {
      ways.push_back({node, 1});
      way = static_cast<std::uint32_t>(ways.size());
    }
    if (way != 0) ways[way - 1].size += graph_.self_sizes[node];
  });
  all.for_each([&](std::uint32_t position) { way_of_[tree_.order()[position]] = 0; });
  return ways;
}

}  // namespace heapsnap::leaks

#include "analysis/figures/id_index.hpp"

#include <algorithm>

#include <boost/sort/spreadsort/integer_sort.hpp>

namespace heapsnap {

IdIndex::IdIndex(const Graph& graph) : graph_(&graph), nodes_(graph.node_count()) {
  if (graph.node_ids.is_wide()) {
    std::ranges::copy(graph.nodes(), nodes_.begin());
    std::ranges::stable_sort(nodes_, {}, [&](NodeIndex node) { return graph.node_ids[node]; });
    return;
  }
  Array<std::uint64_t> keys(graph.node_count());
  for (const NodeIndex node : graph.nodes())
    keys[raw(node)] = graph.node_ids[node] << 32 | raw(node);
  boost::sort::spreadsort::integer_sort(keys.begin(), keys.end());
  std::ranges::transform(keys, nodes_.begin(), [](std::uint64_t key) {
    return NodeIndex{static_cast<std::uint32_t>(key)};
  });
}

std::span<const NodeIndex> IdIndex::find(std::uint64_t id) const {
  const auto [first, last] = std::ranges::equal_range(
      nodes_, id, {}, [&](NodeIndex node) { return graph_->node_ids[node]; });
  return {first, last};
}

}  // namespace heapsnap

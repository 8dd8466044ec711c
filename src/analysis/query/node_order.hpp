// The orders in which lists of nodes and references are shown.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/heap/heap.hpp"
#include "heapsnap/query.hpp"

namespace heapsnap {

/// The positions of `nodes`, in the order of `key`. Equal nodes keep their order.
std::vector<std::uint32_t> sort_positions(const Heap& heap, Task& task,
                                          std::span<const NodeIndex> nodes, SortKey key);

template <class Item>
std::vector<Item> reordered(const std::vector<Item>& items,
                            std::span<const std::uint32_t> positions) {
  std::vector<Item> result;
  result.reserve(items.size());
  for (const std::uint32_t position : positions) result.push_back(items[position]);
  return result;
}

std::vector<NodeIndex> sort_nodes(const Heap& heap, Task& task, const std::vector<NodeIndex>& nodes,
                                  SortKey key);

/// The nodes that some edges leave. Fastest for edges in rising order.
std::vector<NodeIndex> sources_of(const Graph& graph, std::span<const EdgeIndex> edges);

/// A node's retainers as DevTools lists them: by their holder's distance, then its display name,
/// then in reverse file order. The root's edges are left out.
std::vector<EdgeIndex> list_retainers(const Heap& heap, Task& task, NodeIndex node);

}  // namespace heapsnap

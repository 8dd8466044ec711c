#include "analysis/query/node_order.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <unordered_map>

#include <boost/sort/spreadsort/integer_sort.hpp>

#include "base/text.hpp"
#include "heapsnap/error.hpp"

namespace heapsnap {
namespace {

// Equal for plain objects whose display names must be equal; the name is far dearer to make.
std::string name_signature(const Graph& graph, NodeIndex node) {
  constexpr std::size_t kMostEdges = 64;
  if (graph.node_types[node] != NodeType::object || graph.edges(node).size() > kMostEdges) {
    return "#" + std::to_string(raw(node));
  }
  std::string signature;
  for (const EdgeIndex edge : graph.edges(node)) {
    if (graph.edge_types[edge] != EdgeType::property) continue;
    signature.append(reinterpret_cast<const char*>(&graph.edge_names[edge]), sizeof(std::uint32_t));
  }
  return signature + '.';
}

// Each node's place among the distinct display names, in JavaScript's order.
std::vector<std::uint64_t> name_ranks(const Heap& heap, Task& task,
                                      std::span<const NodeIndex> nodes) {
  const Graph& graph = heap.graph();
  const DisplayNames& display_names = heap.display_names(task);
  std::vector<std::pair<std::string, std::uint64_t>> names;
  std::unordered_map<StringIndex, std::uint64_t> by_string;
  std::unordered_map<std::string, std::uint64_t> by_signature;
  std::vector<std::uint64_t> ranks;
  ranks.reserve(nodes.size());
  for (const NodeIndex node : nodes) {
    task.poll(ranks.size());
    const auto number_in = [&](auto& numbers, auto key) {
      const auto [entry, is_new] = numbers.try_emplace(std::move(key), names.size());
      if (is_new) names.emplace_back(display_names[node], entry->second);
      return entry->second;
    };
    ranks.push_back(display_names.is_composed(node)
                        ? number_in(by_signature, name_signature(graph, node))
                        : number_in(by_string, graph.node_names[node]));
  }
  std::ranges::sort(names,
                    [](const auto& a, const auto& b) { return utf16_less(a.first, b.first); });
  std::vector<std::uint64_t> rank_by_number(names.size());
  for (std::size_t i = 1; i < names.size(); ++i) {
    rank_by_number[names[i].second] =
        names[i].first == names[i - 1].first ? rank_by_number[names[i - 1].second] : i;
  }
  for (std::uint64_t& rank : ranks) rank = rank_by_number[rank];
  return ranks;
}

// Lower comes first.
std::vector<std::uint64_t> node_ranks(const Heap& heap, Task& task,
                                      std::span<const NodeIndex> nodes, SortKey key) {
  std::vector<std::uint64_t> ranks(nodes.size());
  const auto rank_by = [&](const auto& column, bool falling) {
    std::ranges::transform(nodes, ranks.begin(), [&](NodeIndex node) {
      const auto value = static_cast<std::uint64_t>(column[node]);  // Unreachable becomes huge.
      return falling ? ~value : value;
    });
    return std::move(ranks);
  };
  switch (key) {
    case SortKey::retained_size: return rank_by(heap.retained_sizes(task), true);
    case SortKey::shallow_size: return rank_by(heap.shallow_sizes(task), true);
    case SortKey::distance: return rank_by(heap.distances(task), false);
    case SortKey::id: return rank_by(heap.graph().node_ids, false);
    case SortKey::name: return name_ranks(heap, task, nodes);
    case SortKey::count: break;
  }
  throw UsageError("single nodes cannot be sorted by count");
}

}  // namespace

std::vector<std::uint32_t> sort_positions(const Heap& heap, Task& task,
                                          std::span<const NodeIndex> nodes, SortKey key) {
  std::vector<std::uint64_t> ranks = node_ranks(heap, task, nodes, key);
  std::vector<std::uint32_t> positions(nodes.size());
  std::ranges::copy(IndexRange<std::uint32_t>(nodes.size()), positions.begin());
  if (std::ranges::is_sorted(ranks)) return positions;
  const auto [lowest, highest] = std::ranges::minmax(ranks);
  if ((highest - lowest) >> 32 != 0) {
    std::ranges::stable_sort(positions, {},
                             [&](std::uint32_t position) { return ranks[position]; });
    return positions;
  }
  // With the position in the low half, a plain sort of integers is stable, and much faster.
  for (const std::uint32_t position : positions)
    ranks[position] = (ranks[position] - lowest) << 32 | position;
  boost::sort::spreadsort::integer_sort(ranks.begin(), ranks.end());
  std::ranges::transform(ranks, positions.begin(),
                         [](std::uint64_t rank) { return static_cast<std::uint32_t>(rank); });
  return positions;
}

std::vector<NodeIndex> sort_nodes(const Heap& heap, Task& task, const std::vector<NodeIndex>& nodes,
                                  SortKey key) {
  return reordered(nodes, sort_positions(heap, task, nodes, key));
}

std::vector<NodeIndex> sources_of(const Graph& graph, std::span<const EdgeIndex> edges) {
  constexpr std::ptrdiff_t kNearby = 64;
  std::vector<NodeIndex> sources;
  sources.reserve(edges.size());
  const EdgeIndex* last = graph.first_edges.begin();
  for (const EdgeIndex edge : edges) {
    const bool is_nearby =
        graph.first_edges.end() - last > kNearby && *last <= edge && edge < last[kNearby];
    last =
        (is_nearby ? std::upper_bound(last, last + kNearby, edge)
                   : std::upper_bound(graph.first_edges.begin(), graph.first_edges.end(), edge)) -
        1;
    sources.push_back(static_cast<NodeIndex>(last - graph.first_edges.begin()));
  }
  return sources;
}

std::vector<EdgeIndex> list_retainers(const Heap& heap, Task& task, NodeIndex node) {
  const Graph& graph = heap.graph();
  const std::span<const EdgeIndex> incoming = heap.retainer_index(task)[node];
  const std::vector<NodeIndex> all_sources = sources_of(graph, incoming);
  std::vector<EdgeIndex> edges;
  std::vector<NodeIndex> sources;
  for (std::size_t i = incoming.size(); i-- != 0;) {
    if (all_sources[i] == graph.root) continue;
    edges.push_back(incoming[i]);
    sources.push_back(all_sources[i]);
  }
  for (const SortKey key : {SortKey::name, SortKey::distance}) {
    const std::vector<std::uint32_t> positions = sort_positions(heap, task, sources, key);
    edges = reordered(edges, positions);
    sources = reordered(sources, positions);
  }
  return edges;
}

}  // namespace heapsnap

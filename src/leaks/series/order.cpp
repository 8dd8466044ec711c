#include "leaks/series/order.hpp"

#include <algorithm>
#include <numeric>

#include "base/stable_hash.hpp"
#include "engines/runtime_names.hpp"

namespace heapsnap::leaks {

Stamp stamp_of(const Snapshot& snapshot, bool has_related_ids) {
  const Graph& graph = snapshot.graph();
  const std::uint64_t id_sum = graph.node_ids.visit(
      [](const auto& ids) { return std::accumulate(ids.begin(), ids.end(), std::uint64_t{0}); });
  const Hash content = combine(combine(id_sum, graph.total_self_size),
                               combine(graph.node_count(), graph.edge_count()));
  const bool tells_age = has_related_ids && has_rising_ids(graph);
  return {snapshot.name(), content, tells_age ? std::optional(snapshot.last_id()) : std::nullopt};
}

std::optional<Order> order_by_age(std::span<const Stamp> stamps) {
  const bool has_ids =
      std::ranges::all_of(stamps, [](const Stamp& stamp) { return stamp.last_id.has_value(); });
  const bool has_times =
      std::ranges::none_of(stamps, [](const Stamp& stamp) { return stamp.time.empty(); });
  if (!has_ids && !has_times) return {};
  Order order(stamps.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) {
    return has_ids ? stamps[a].last_id < stamps[b].last_id : stamps[a].time < stamps[b].time;
  });
  return order;
}

std::size_t original_of(std::span<const Stamp> stamps, std::size_t position) {
  const Stamp& stamp = stamps[position];
  // A heap at rest can be captured twice with the same result.
  const auto is_same = [&](const Stamp& other) {
    return other.content == stamp.content &&
           (other.time == stamp.time || other.time.empty() || stamp.time.empty());
  };
  return static_cast<std::size_t>(std::ranges::find_if(stamps, is_same) - stamps.begin());
}

}  // namespace heapsnap::leaks

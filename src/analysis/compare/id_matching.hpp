// Finding one object in two snapshots.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "analysis/heap/heap.hpp"

namespace heapsnap {

/// Calls `visit` for each id of either snapshot, in rising order, with the nodes that have it in
/// the one and in the other.
template <class Visit>
void for_each_id(const Heap& before, const Heap& after, Task& task, const Visit& visit) {
  task.together({[&] { before.id_index(task); }, [&] { after.id_index(task); }});
  std::span<const NodeIndex> old_nodes = before.id_index(task).in_order();
  std::span<const NodeIndex> new_nodes = after.id_index(task).in_order();
  const auto& old_ids = before.graph().node_ids;
  const auto& new_ids = after.graph().node_ids;
  const auto take = [](std::span<const NodeIndex>& nodes, const auto& ids, std::uint64_t id) {
    std::size_t count = 0;
    while (count < nodes.size() && ids[nodes[count]] == id) ++count;
    return std::exchange(nodes, nodes.subspan(count)).first(count);
  };
  for (std::size_t step = 1; !old_nodes.empty() || !new_nodes.empty(); ++step) {
    task.poll(step);
    const bool old_is_next =
        new_nodes.empty() || (!old_nodes.empty() && old_ids[old_nodes[0]] < new_ids[new_nodes[0]]);
    const std::uint64_t id = old_is_next ? old_ids[old_nodes[0]] : new_ids[new_nodes[0]];
    visit(take(old_nodes, old_ids, id), take(new_nodes, new_ids, id));
  }
}

/// Why two snapshots' ids do not seem to name the same objects; nothing if they do.
std::optional<std::string> why_ids_are_unrelated(const Heap& before, const Heap& after, Task& task);

}  // namespace heapsnap

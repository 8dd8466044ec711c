#include "leaks/census/last_snapshot.hpp"

#include <cstddef>
#include <utility>

namespace heapsnap::leaks {
namespace {

constexpr std::size_t kFewestGainedKeys = 4;

}  // namespace

History::History(const Graph& last)
    : lasting(last.node_count()), gained_keys(last.node_count()), kept_length(last.node_count()) {
  for (const NodeIndex node : last.nodes()) lasting.insert(node);
}

History::History(const Traits& first, const Traits& last, const Partners& partners, Task& task)
    : lasting(last.graph().node_count()),
      gained_keys(last.graph().node_count()),
      kept_length(last.graph().node_count()) {
  for (const NodeIndex node : first.graph().nodes()) {
    task.poll(raw(node));
    const NodeIndex partner = partners[node];
    if (partner == kNoNode) continue;
    lasting.insert(partner);
    if (!is_js_object(first.role(node))) continue;
    const std::size_t before = first.graph().edges(node).size();
    const std::size_t after = last.graph().edges(partner).size();
    gained_keys.insert_if(partner, after >= before + kFewestGainedKeys);
    kept_length.insert_if(partner, after == before);
  }
}

PathTree holders_of(const Heap& heap, const NodeSet& lasting, Task& task) {
  return {heap.graph(), heap.weak_map_pairs(task), task,
          PathTree::Rules{.old_keys = &lasting, .adopts_orphans = true}};
}

LastSnapshot::LastSnapshot(Snapshot loaded, Traits its_traits, History its_history, Task& task)
    : snapshot(std::move(loaded)),
      traits(std::move(its_traits)),
      history(std::move(its_history)),
      tree(holders_of(heap(), history.lasting, task)),
      places(traits, tree, history.gained_keys) {}

}  // namespace heapsnap::leaks

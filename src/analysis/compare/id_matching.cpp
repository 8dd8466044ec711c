#include "analysis/compare/id_matching.hpp"

namespace heapsnap {
namespace {

// Within one process, an object that keeps its id keeps its type and nearly always its name. Two
// runs of one program number their first objects alike, so even a small share of changes tells.
constexpr double kMostChanged = 0.01;
// But ids that are made from addresses, as Bun's are, come round again. Such a root has id 0.
constexpr double kMostChangedAddresses = 0.25;
constexpr std::size_t kFewestChanged = 2;
// The engine's own objects always survive, however much the program has replaced.
constexpr double kFewestShared = 0.005;

}  // namespace

std::optional<std::string> why_ids_are_unrelated(const Heap& before, const Heap& after,
                                                 Task& task) {
  const Graph& old_graph = before.graph();
  const Graph& new_graph = after.graph();
  const auto is_object = [](NodeType type) {
    return type == NodeType::object || type == NodeType::closure;
  };
  std::size_t shared = 0;
  std::size_t objects = 0;
  std::size_t changed = 0;
  for_each_id(before, after, task,
              [&](std::span<const NodeIndex> old_nodes, std::span<const NodeIndex> new_nodes) {
                if (old_nodes.size() != 1 || new_nodes.size() != 1) return;
                const NodeType old_type = old_graph.node_types[old_nodes[0]];
                const NodeType new_type = new_graph.node_types[new_nodes[0]];
                if (old_type != NodeType::synthetic) ++shared;
                if (!is_object(old_type) && !is_object(new_type)) return;
                ++objects;
                // Bun and Ark put an array's length into its name.
                const auto stem = [](std::string_view name) {
                  return name.substr(0, name.find_first_of("(["));
                };
                const std::string_view old_name = old_graph.name(old_nodes[0]);
                const std::string_view new_name = new_graph.name(new_nodes[0]);
                const bool is_renamed = old_name != new_name && stem(old_name) != stem(new_name);
                if (old_type != new_type || is_renamed) ++changed;
              });
  const std::size_t fewer_nodes = std::min(old_graph.node_count(), new_graph.node_count());
  const bool share_few =
      static_cast<double>(shared) < kFewestShared * static_cast<double>(fewer_nodes);
  // JavaScriptCore keeps its ids while Safari's inspector is open, but under Bun never does.
  const bool promise_ids = old_graph.has_stable_ids && new_graph.has_stable_ids;
  if (share_few && !promise_ids) return "this producer numbers the objects afresh in each snapshot";
  if (share_few && fewer_nodes > 200) return "the snapshots have almost no ids in common";
  const bool are_addresses = promise_ids && new_graph.node_ids[new_graph.root] == 0;
  const double most_changed = are_addresses ? kMostChangedAddresses : kMostChanged;
  if (changed >= kFewestChanged &&
      static_cast<double>(changed) > most_changed * static_cast<double>(objects)) {
    return std::to_string(changed) + " of " + std::to_string(objects) +
           " shared ids name different objects, as in snapshots of two processes";
  }
  return std::nullopt;
}

}  // namespace heapsnap

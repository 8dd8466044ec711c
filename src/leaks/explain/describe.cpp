#include "leaks/explain/describe.hpp"

#include <algorithm>
#include <cstddef>
#include <ranges>

#include "analysis/paths/path_text.hpp"
#include "leaks/explain/fingerprint.hpp"

namespace heapsnap::leaks {
namespace {

// A longer path runs along a chain, of which the first link is enough to show.
constexpr std::size_t kLongestPath = 48;
constexpr std::uint32_t kLongestWrittenLine = 1000;
constexpr std::size_t kLongestMinifiedName = 2;

// A path that runs through a WeakMap's table tells only half of why the entry lives.
std::string where_key_is_held(const LastSnapshot& last, const RetainerPath& path, Task& task) {
  for (const PathStep& step : std::views::reverse(path.steps)) {
    if (!step.weak_map || last.traits.role(last.graph().source(step.edge_index)) != Role::store) {
      continue;
    }
    for (const NodeIndex key : last.heap().id_index(task).find(step.weak_map->key_id)) {
      if (key == last.graph().root) continue;
      return "; the key is held by " +
             path_to(last, last.tree, {key, last.tree.edge(key)}, task).text;
    }
  }
  return {};
}

}  // namespace

Leak describe(const LastSnapshot& last, const Sighting& sighting, Hash fingerprint, Task& task) {
  const NodeIndex shown = namesake(last, sighting.example);
  Leak leak;
  leak.fingerprint = fingerprint_text(fingerprint);
  leak.class_name = class_name(last, shown, task);
  leak.location = last.node(shown).location();
  leak.script_name = last.node(shown).script_name();
  leak.path = path_to(last, last.tree, sighting, task);
  leak.path.text += where_key_is_held(last, leak.path, task);
  for (const NodeIndex node : sighting.instances) {
    leak.example_ids.push_back(last.graph().node_ids[node]);
  }
  return leak;
}

RetainerPath path_to(const LastSnapshot& last, const PathTree& tree, const Sighting& sighting,
                     Task& task) {
  if (tree.tier(sighting.example) == Tier::missing) {
    RetainerPath path;
    path.text = "(holder not in the file) -> " + class_name(last, sighting.example, task);
    return path;
  }
  const Graph& graph = last.graph();
  std::vector<EdgeIndex> edges = tree.edges_to(graph.source(sighting.edge));
  edges.push_back(sighting.edge);
  if (edges.size() > kLongestPath) {
    const Hash shape = last.traits.shape(sighting.example);
    const auto is_alike = [&](EdgeIndex edge) {
      return last.traits.shape(graph.edge_targets[edge]) == shape;
    };
    edges.erase(std::find_if(edges.begin() + kLongestPath, edges.end(), is_alike) + 1, edges.end());
  }
  return describe_path(last.heap(), task, {edges}, true, PathOptions::kDefaultSteps);
}

std::string class_name(const LastSnapshot& last, NodeIndex node, Task& task) {
  const Graph& graph = last.graph();
  const NodeType type = graph.node_types[node];
  if (type == NodeType::closure && !graph.name(node).empty()) {
    return std::string(graph.name(node)) + "()";
  }
  if (type == NodeType::concatenated_string) return "(string)";
  return last.heap().classes(task).key(node).name();
}

double naming_weight(const LastSnapshot& last, NodeIndex node) {
  const Role role = last.traits.role(node);
  if (role == Role::dom || role == Role::plain || role == Role::queued) return 5e-3;
  if (role == Role::value || role == Role::buffer || role == Role::registration) return 1e-5;
  if (role != Role::instance && role != Role::container) return 1e-7;
  const std::optional<Location> defined = last.node(node).location();
  const bool is_own = defined && defined->column < kLongestWrittenLine &&
                      !is_library_script(last.node(node).script_name());
  const bool is_function = last.graph().node_types[node] == NodeType::closure;
  if (role == Role::container) return is_own && is_function ? 2e-3 : 1e-4;
  if (last.graph().name(node).size() <= kLongestMinifiedName) return 1e-4;
  if (!is_own) return 5e-3;
  return is_function ? kOwnClassWeight : 1;
}

}  // namespace heapsnap::leaks

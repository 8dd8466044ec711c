#include "leaks/describe.hpp"

#include <algorithm>
#include <cstddef>

#include "analysis/paths/path_text.hpp"
#include "heapsnap/timeline.hpp"
#include "leaks/references.hpp"

namespace heapsnap::leaks {
namespace {

// A longer path runs along a chain, of which the first link is enough to show.
constexpr std::size_t kLongestPath = 48;
constexpr std::uint32_t kLongestWrittenLine = 1000;
constexpr std::size_t kLongestMinifiedName = 2;

std::string hexadecimal(Hash hash) {
  std::string text(12, '0');
  for (char& digit : text) {
    digit = "0123456789abcdef"[hash % 16];
    hash /= 16;
  }
  return text;
}

std::vector<CallFrame> first_known_stack(const Snapshot& snapshot,
                                         const std::vector<NodeIndex>& nodes) {
  if (snapshot.graph().trace_nodes.empty()) return {};
  const Timeline timeline(snapshot);
  for (const NodeIndex node : nodes) {
    if (auto stack = timeline.allocation_stack(node); !stack.empty()) return stack;
  }
  return {};
}

// Slots and bytes go by the name of the object that they belong to.
NodeIndex namesake(const LastSnapshot& last, const Sighting& sighting) {
  const NodeIndex node = last.graph().edge_targets[sighting.example];
  const Role role = last.traits.role(node);
  const NodeIndex parent = last.tree.parents[node];
  const bool is_part = role == Role::store || role == Role::buffer;
  return is_part && is_js_object(last.traits.role(parent)) ? parent : node;
}

}  // namespace

Draft describe(LastSnapshot& last, const Sighting& sighting, Task& task) {
  const NodeIndex shown = namesake(last, sighting);
  Draft draft{{}, sighting.entries};
  Leak& leak = draft.leak;
  leak.fingerprint = hexadecimal(fingerprint(last, sighting));
  leak.class_name = class_name(last, shown, task);
  leak.location = last.node(shown).location();
  leak.script_name = last.node(shown).script_name();
  leak.path = path_through(last, sighting.example, task);
  for (const NodeIndex node : sighting.instances) {
    leak.example_ids.push_back(last.graph().node_ids[node]);
  }
  leak.allocation_stack = first_known_stack(last.snapshot, sighting.instances);
  return draft;
}

// The rest of the path is left out, because it changes with unrelated code.
Hash fingerprint(LastSnapshot& last, const Sighting& sighting) {
  const NodeIndex step = named_step(last, last.tree, sighting.entries.front());
  const Hash field = combine(last.traits.family(owner_of(last, last.tree, step)),
                             last.places.label(last.tree.parents[step], last.tree.edges[step]));
  return combine(field, last.traits.shape(namesake(last, sighting)));
}

RetainerPath path_through(const LastSnapshot& last, EdgeIndex example, Task& task) {
  const Graph& graph = last.graph();
  std::vector<EdgeIndex> edges = last.tree.path_to(graph.source(example));
  edges.push_back(example);
  if (edges.size() > kLongestPath) {
    const Hash shape = last.traits.shape(graph.edge_targets[example]);
    const auto is_alike = [&](EdgeIndex edge) {
      return last.traits.shape(graph.edge_targets[edge]) == shape;
    };
    edges.erase(std::find_if(edges.begin() + kLongestPath, edges.end(), is_alike) + 1, edges.end());
  }
  return describe_path(last.heap(), task, edges, true);
}

double naming_weight(const LastSnapshot& last, NodeIndex node) {
  const Role role = last.traits.role(node);
  if (role == Role::dom || role == Role::plain) return 5e-3;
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

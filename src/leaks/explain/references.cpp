#include "leaks/explain/references.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <ranges>
#include <unordered_map>
#include <utility>

#include "leaks/census/fields.hpp"
#include "leaks/explain/describe.hpp"

namespace heapsnap::leaks {
namespace {

// From one link of a chain to the next, as through a closure and its scope.
constexpr int kMostStepsInLink = 8;
// From an entry to the WeakMap that it lies in, or from the browser's to an object that scripts
// know.
constexpr int kMostInternalSteps = 24;
constexpr std::size_t kSampledChildren = 32;

class HoldSearch {
 public:
  HoldSearch(const LastSnapshot& last, const PathTree& tree, Task& task)
      : last_(last),
        graph_(last.graph()),
        traits_(last.traits),
        tree_(tree),
        task_(task),
        cut_(graph_.node_count()) {}

  std::vector<Hold> run(std::span<const WayIn> ways) && {
    for (const WayIn& way : ways) {
      task_.poll(raw(way.node));
      Hold& hold = hold_of(way.node);
      hold.size += way.size;
      if (hold.example == kNoNode) hold.example = way.node;
    }
    std::vector<Hold> holds;
    for (Hold& hold : std::views::values(holds_)) holds.push_back(std::move(hold));
    std::ranges::stable_sort(holds, std::greater{}, &Hold::size);
    return holds;
  }

 private:
  Hold& hold_of(NodeIndex way) {
    if (tree_.edge(way) == kNoEdge) return holds_[""];
    if (is_attached_child(way)) {
      Hold& hold = add(way, [&] { return "the children of " + owner_name(parent_element(way)); });
      hold.is_in_document = true;
      return hold;
    }
    // Timers that each have a duration of their own also have a list each.
    if (graph_.name(way) == kTimerList)
      return add(way, [] { return std::string(kTimerListEntries); });
    way = callback_holder(way);
    NodeIndex entry = head_of_chain(way);
    if (entry != way || traits_.is_link(way)) {
      const NodeIndex owner = tree_.parent(entry);
      if (is_header(owner, entry) && traits_.role(owner) == Role::instance)
        return list_of(owner, entry);
      if (is_header(owner, entry) && tree_.edge(owner) != kNoEdge) entry = owner;
    }
    const NodeIndex step = named_step(last_, tree_, entry);
    // A module's WeakMap serves all its keys, so only this one's entry is to go.
    if (const NodeIndex value = weak_value_above(entry, step); value != kNoNode)
      return add(value, [&] { return weak_entry_text(value); });
    Hold& hold = add(step, [&] { return reference_text(step); });
    if (traits_.role(step) == Role::registration) {
      const NodeIndex target = visible_owner(step);
      if (target != kNoNode && traits_.role(target) == Role::native) hold.idled.push_back(target);
    }
    return hold;
  }

  // The value of a WeakMap's entry on the way up from `entry` to its field at `step`, or kNoNode.
  NodeIndex weak_value_above(NodeIndex entry, NodeIndex step) const {
    NodeIndex node = entry;
    for (int left = kMostInternalSteps; left > 0; --left) {
      if (tree_.edge(node) == kNoEdge || is_in_field(last_, tree_, node)) break;
      if (last_.heap().weak_map_pairs(task_).is_pair(tree_.edge(node))) return node;
      if (node == step && step != entry) break;
      node = tree_.parent(node);
      if (!is_js_object(traits_.role(node)) && traits_.role(node) != Role::store) break;
    }
    return kNoNode;
  }

  // Texts are made once for each field.
  template <class Text>
  Hold& add(NodeIndex target, const Text& text) {
    const NodeIndex source = tree_.parent(target);
    const EdgeIndex edge = tree_.edge(target);
    const bool is_field = is_in_field(last_, tree_, target);
    const Hash field =
        is_field ? combine(traits_.family(source), traits_.exact_label(edge)) : raw(source);
    const auto [known, is_new] = hold_by_field_.try_emplace(field);
    if (is_new) {
      std::string made = text();
      known->second = &holds_.try_emplace(made, Hold{made}).first->second;
    }
    if (cut_.visit(target)) known->second->edges.push_back(edge);
    return *known->second;
  }

  // A list with a class of its own lets go of its links at both ends.
  Hold& list_of(NodeIndex list, NodeIndex link) {
    const std::string text = graph_.name(list) == kTimerList ? std::string(kTimerListEntries)
                                                             : "the entries of " + owner_name(list);
    Hold& hold = holds_.try_emplace(text, Hold{text}).first->second;
    if (!cut_.visit(list)) return hold;
    for (const EdgeIndex edge : graph_.edges(list)) {
      if (traits_.family(graph_.edge_targets[edge]) == traits_.family(link) &&
          graph_.edge_types[edge] == EdgeType::property) {
        hold.edges.push_back(edge);
      }
    }
    return hold;
  }

  // What a new callback captures is let go with its timer or listener, which may be renewed all the
  // time. Any other node stands for itself.
  NodeIndex callback_holder(NodeIndex way) const {
    if (graph_.edge_types[tree_.edge(way)] != EdgeType::context) return way;
    NodeIndex node = tree_.parent(way);
    for (int left = kMostStepsInLink; left > 0 && !last_.history.lasting.contains(node); --left) {
      if (tree_.edge(node) == kNoEdge || traits_.role(node) == Role::store) break;
      if (traits_.role(node) == Role::registration || traits_.is_link(node)) return node;
      node = tree_.parent(node);
    }
    return way;
  }

  // The link before this one, or kNoNode. A collection between two objects makes them no chain.
  NodeIndex previous_link(NodeIndex link) const {
    NodeIndex node = link;
    for (int left = kMostStepsInLink; left > 0; --left) {
      const EdgeIndex edge = tree_.edge(node);
      node = tree_.parent(node);
      if (edge == kNoEdge || tree_.edge(node) == kNoEdge) break;
      if (traits_.label(node, edge) == kEntryLabel && traits_.role(node) != Role::system) break;
      if (traits_.shape(node) != traits_.shape(link)) continue;
      const bool is_held_alike =
          traits_.rough_label(tree_.edge(node)) == traits_.rough_label(tree_.edge(link));
      if (!traits_.is_generic(link) || is_held_alike || traits_.role(link) >= Role::value)
        return node;
    }
    return kNoNode;
  }

  NodeIndex head_of_chain(NodeIndex link) {
    std::vector<NodeIndex> climbed;
    for (NodeIndex node = link; node != kNoNode; node = previous_link(node)) {
      if (const auto known = heads_.find(node); known != heads_.end()) {
        link = known->second;
        break;
      }
      climbed.push_back(link = node);
    }
    for (const NodeIndex node : climbed | std::views::drop(1)) heads_.emplace(node, link);
    return link;
  }

  // Whether `owner` poses as a link of its own list, so that its field too is called `next`.
  bool is_header(NodeIndex owner, NodeIndex head) const {
    const EdgeIndex edge = tree_.edge(head);
    if (graph_.edge_types[edge] != EdgeType::property || owner == graph_.root) return false;
    return graph_.follow(head, EdgeType::property, graph_.edge_text(edge)) != kNoNode;
  }

  bool is_attached_child(NodeIndex node) const {
    return traits_.role(node) == Role::dom && is_dom_child(class_part(graph_.name(node))) &&
           graph_.detachedness[node] != Detachedness::detached &&
           graph_.node_types[tree_.parent(node)] == NodeType::native;
  }

  // A node's edges to its parent, siblings and children look alike, but siblings share a parent.
  NodeIndex parent_element(NodeIndex child) const {
    std::map<NodeIndex, std::size_t> votes;
    std::vector<NodeIndex> siblings{child};
    for (std::size_t next = 0; next < siblings.size(); ++next) {
      for (const EdgeIndex edge : graph_.edges(siblings[next])) {
        const NodeIndex other = graph_.edge_targets[edge];
        if (traits_.role(other) != Role::dom || !is_dom_child(class_part(graph_.name(other))))
          continue;
        if (votes[other]++ == 0 && other != child && siblings.size() < kSampledChildren &&
            traits_.family(other) == traits_.family(child)) {
          siblings.push_back(other);
        }
      }
    }
    const auto best =
        std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
    if (best != votes.end() && best->second > 2) return best->first;
    NodeIndex node = child;
    while (traits_.family(node) == traits_.family(child) && tree_.edge(node) != kNoEdge) {
      node = tree_.parent(node);
    }
    return node;
  }

  // An object literal goes by the name of the field that holds it.
  std::string owner_name(NodeIndex owner) const {
    const Role role = traits_.role(owner);
    if (role == Role::plain && is_in_field(last_, tree_, owner)) {
      return graph_.edge_name(tree_.edge(owner));
    }
    if (role == Role::plain || role == Role::dom || graph_.name(owner).empty()) {
      return class_name(last_, owner, task_);
    }
    return std::string(class_part(graph_.name(owner)));
  }

  std::string weak_entry_text(NodeIndex value) const {
    const NodeIndex holder = tree_.parent(value);
    if (traits_.role(holder) != Role::store) return "the WeakMap entry of " + owner_name(holder);
    const NodeIndex map = owner_of(last_, tree_, value);
    const std::string name =
        is_in_field(last_, tree_, map) ? graph_.edge_name(tree_.edge(map)) : "a WeakMap";
    return "the entries of " + name + " whose keys stay alive";
  }

  std::string reference_text(NodeIndex target) const {
    const EdgeIndex edge = tree_.edge(target);
    NodeIndex owner = tree_.parent(target);
    if (graph_.edge_types[edge] == EdgeType::context)
      return "the variable " + graph_.edge_name(edge);
    if (is_in_field(last_, tree_, target)) return owner_name(owner) + "." + graph_.edge_name(edge);
    const bool is_listener = traits_.role(target) == Role::registration;
    if (const std::string_view name = class_part(graph_.name(target)); is_listener) {
      if (name.ends_with("Timer")) return "each timer that is never cleared";
      if (name.ends_with("Observer")) {
        return "each " + std::string(name) + " that is never disconnected";
      }
    }
    owner = visible_owner(target);
    if (owner == kNoNode) return {};
    return (is_listener ? "the listeners of " : "the entries of ") + owner_name(owner);
  }

  // The nearest object above a node that scripts can see, or kNoNode.
  NodeIndex visible_owner(NodeIndex node) const {
    NodeIndex owner = tree_.parent(node);
    for (int left = kMostInternalSteps; left > 0 && owner != graph_.root; --left) {
      const Role role = traits_.role(owner);
      if (role == Role::root || has_fleeting_id(graph_, owner) || tree_.tier(owner) >= Tier::code)
        break;
      if (role == Role::native ? !is_internal_native(graph_.name(owner)) : role <= Role::dom) {
        return owner;
      }
      owner = tree_.parent(owner);
    }
    return kNoNode;
  }

  const LastSnapshot& last_;
  const Graph& graph_;
  const Traits& traits_;
  const PathTree& tree_;
  Task& task_;
  NodeSet cut_;
  std::map<std::string, Hold> holds_;
  std::unordered_map<Hash, Hold*> hold_by_field_;
  std::unordered_map<NodeIndex, NodeIndex> heads_;
};

}  // namespace

std::vector<Hold> find_holds(const LastSnapshot& last, const PathTree& tree,
                             std::span<const WayIn> ways, Task& task) {
  return HoldSearch(last, tree, task).run(ways);
}

}  // namespace heapsnap::leaks

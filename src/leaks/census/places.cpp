#include "leaks/census/places.hpp"

#include <ranges>

namespace heapsnap::leaks {
namespace {

// A chain is recognised if its links repeat within this many steps.
constexpr int kLongestLink = 16;

}  // namespace

Places::Places(const Traits& traits, const PathTree& tree, const NodeSet& gained_keys)
    : traits_(traits),
      tree_(tree),
      gained_keys_(gained_keys),
      of_node_(traits.graph().node_count()),
      steps_(raw(kRoot) + 1) {
  of_node_[traits.graph().root] = kRoot;
}

Place Places::of(NodeIndex node) {
  unnamed_.clear();
  for (NodeIndex at = node; of_node_[at] == Place{}; at = tree_.parent(at)) unnamed_.push_back(at);
  for (const NodeIndex at : std::views::reverse(unnamed_)) of_node_[at] = place_under_parent(at);
  return of_node_[node];
}

Place Places::slot(NodeIndex holder, const Traits& traits, NodeIndex source, EdgeIndex edge) {
  const Place above = of(holder);
  if (traits.role(source) == Role::store) return above;
  const Graph& graph = traits.graph();
  if (graph.edge_types[edge] != EdgeType::property) return step(above, traits.rough_label(edge));
  if (gained_keys_.contains(holder) || traits_.has_data_for_keys(holder)) {
    return step(above, kEntryLabel);
  }
  const Place list = list_place(above, traits, source, graph.edge_targets[edge]);
  return list != Place{} ? list : step(above, traits.rough_label(edge));
}

Place Places::slot_of(NodeIndex node) {
  if (tree_.edge(node) == kNoEdge) return of(node);
  return slot(tree_.parent(node), traits_, tree_.parent(node), tree_.edge(node));
}

Place Places::step(Place place, Hash label, Hash repeat_key) {
  Place above = place;
  for (int left = kLongestLink; repeat_key != 0 && left > 0 && above != kRoot; --left) {
    if (steps_[raw(above)].repeat_key == repeat_key) return above;
    above = steps_[raw(above)].parent;
  }
  const Place next{raw(kRoot) + 1 + below_root_.number(combine(raw(place), label))};
  if (raw(next) == steps_.size()) steps_.push_back({place, repeat_key});
  return next;
}

// All the links of a list have one place, from whichever end they are reached. 0 for other nodes.
Place Places::list_place(Place above, const Traits& traits, NodeIndex source, NodeIndex target) {
  const auto& names = traits.graph().node_names;
  if (names[source] == names[target] && traits.shape(source) == traits.shape(target) &&
      !traits.is_generic(target)) {
    return above;
  }
  return traits.is_link(target) ? step(above, traits.shape(target)) : Place{};
}

Place Places::place_under_parent(NodeIndex node) {
  const NodeIndex parent = tree_.parent(node);
  const EdgeIndex edge = tree_.edge(node);
  const Place above = of_node_[parent];
  if (edge == kNoEdge) return step(above, traits_.family(node));
  if (traits_.is_field(parent, edge)) {
    const bool is_property = traits_.graph().edge_types[edge] == EdgeType::property;
    const Place list = is_property ? list_place(above, traits_, parent, node) : Place{};
    const Hash label = traits_.exact_label(edge);
    return list != Place{} ? list : step(above, label, combine(traits_.shape(parent), label));
  }
  if (const Hash label = traits_.label(parent, edge); label != kEntryLabel) {
    return step(above, label);
  }
  // Native objects have only numbered edges, and the entries of a large object or of a list of
  // handles have nothing in common. Their classes tell them apart.
  if (traits_.role(node) != Role::store && traits_.role(node) != Role::value) {
    const Hash family = traits_.family(node);
    return step(above, family, traits_.graph().node_types[node] == NodeType::native ? family : 0);
  }
  return traits_.role(parent) == Role::store ? above : step(above, kEntryLabel);
}

}  // namespace heapsnap::leaks

#include "leaks/census/fields.hpp"

namespace heapsnap::leaks {
namespace {

// How far above an entry the field that holds its collection may be.
constexpr int kDeepestCollection = 6;

}  // namespace

bool is_in_field(const LastSnapshot& last, const PathTree& tree, NodeIndex node, Digits digits) {
  const EdgeIndex edge = tree.edge(node);
  return edge != kNoEdge && last.traits.is_field(tree.parent(node), edge) &&
         (digits == Digits::in_fields || last.traits.rough_label(edge) != kEntryLabel);
}

NodeIndex named_step(const LastSnapshot& last, const PathTree& tree, NodeIndex entry,
                     Digits digits) {
  NodeIndex node = entry;
  for (int left = kDeepestCollection; left > 0; --left) {
    const NodeIndex parent = tree.parent(node);
    const bool is_key = node == entry && last.history.gained_keys.contains(parent);
    if (!is_key && is_in_field(last, tree, node, digits)) return node;
    const Role role = last.traits.role(parent);
    const bool is_collection =
        is_js_object(role) || role == Role::store || role == Role::system || role == Role::value;
    if (!is_collection || parent == last.graph().root) break;
    node = parent;
  }
  return entry;
}

NodeIndex owner_of(const LastSnapshot& last, const PathTree& tree, NodeIndex node) {
  do {
    node = tree.parent(node);
  } while (last.traits.role(node) == Role::store && node != last.graph().root);
  return node;
}

}  // namespace heapsnap::leaks

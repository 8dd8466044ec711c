#include "leaks/explain/fingerprint.hpp"

#include <cstddef>
#include <span>
#include <vector>

#include "leaks/census/fields.hpp"

namespace heapsnap::leaks {
namespace {

// The field that counts may lie this deep within a new object, such as an immutable state.
constexpr std::size_t kDeepestField = 4;

Hash label_of(const LastSnapshot& last, NodeIndex node) {
  const EdgeIndex edge = last.tree.edge(node);
  return edge != kNoEdge ? last.traits.label(last.tree.parent(node), edge) : kEntryLabel;
}

// The rest of the path is left out, because it changes with unrelated code.
Hash field_of_entry(const LastSnapshot& last, NodeIndex entry) {
  const NodeIndex step = named_step(last, last.tree, entry, Digits::only_in_keys);
  const Hash owner = last.traits.family(owner_of(last, last.tree, step));
  return combine(owner, label_of(last, step));
}

// `path` goes up from an example to just below a lasting node. Shortens it to end at the entry.
NodeIndex take_entry(const LastSnapshot& last, std::vector<NodeIndex>& path) {
  const auto is_open = [&](NodeIndex node) {
    const bool is_key = last.history.gained_keys.contains(last.tree.parent(node)) &&
                        last.graph().edge_types[last.tree.edge(node)] == EdgeType::property;
    return !is_key && is_js_object(last.traits.role(node));
  };
  for (std::size_t depth = 1; depth < kDeepestField && path.size() > 1; ++depth) {
    if (label_of(last, path.back()) == kEntryLabel || !is_open(path.back())) break;
    path.pop_back();
  }
  while (path.size() > 1 && last.traits.role(path.back()) == Role::store) path.pop_back();
  return path.back();
}

}  // namespace

Hash fingerprint(const LastSnapshot& last, NodeIndex entry, NodeIndex example) {
  return fingerprint_in(last, field_of_entry(last, entry), example);
}

Hash fingerprint_in(const LastSnapshot& last, Hash field, NodeIndex example) {
  return combine(field, last.traits.shape(namesake(last, example)));
}

Hash FieldFinder::above(NodeIndex example) {
  std::vector<NodeIndex> path{example};
  while (!known_.contains(path.back()) &&
         !last_.history.lasting.contains(last_.tree.parent(path.back()))) {
    path.push_back(last_.tree.parent(path.back()));
  }
  const auto known = known_.find(path.back());
  const Hash field =
      known != known_.end() ? known->second : field_of_entry(last_, take_entry(last_, path));
  // Whatever lies below the entry has its field.
  for (const NodeIndex node : std::span(path).first(path.size() - 1)) known_.emplace(node, field);
  return field;
}

std::string fingerprint_text(Hash hash) {
  std::string text(12, '0');
  for (char& digit : text) {
    digit = "0123456789abcdef"[hash % 16];
    hash /= 16;
  }
  return text;
}

NodeIndex namesake(const LastSnapshot& last, NodeIndex node) {
  const Role role = last.traits.role(node);
  const NodeIndex parent = last.tree.parent(node);
  const bool is_part = role == Role::store || role == Role::buffer;
  return is_part && is_js_object(last.traits.role(parent)) ? parent : node;
}

}  // namespace heapsnap::leaks

#include "leaks/census/traits.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <unordered_map>

#include "base/text.hpp"
#include "engines/v8_names.hpp"

namespace heapsnap::leaks {
namespace {

// An object literal with more edges than this has no shape to speak of.
constexpr std::size_t kMostFields = 32;
// One with this many properties is a dictionary, if four in five of their values are alike.
constexpr std::size_t kFewestKeys = 8;
// So many names that differ only in their digits are generated.
constexpr std::size_t kFewestNumberedKeys = 4;

// The low bits of a cached label say how the name folds.
constexpr Hash kHasDigit = 1;
constexpr Hash kIsSlot = 2;
constexpr Hash kIsKnown = 4;

Hash describe_label(std::string_view name) {
  const bool is_slot = is_store_edge(name) || (!name.empty() && is_digit(name.front()));
  return hash_text(name) << 3 | kIsKnown | (is_slot ? kIsSlot : 0) |
         (std::ranges::any_of(name, is_digit) ? kHasDigit : 0);
}

bool is_word(std::string_view name) {
  return !is_digit(name.front()) && name.find_first_of(" -./:@") == std::string_view::npos;
}

}  // namespace

Traits::Traits(const Graph& graph, Task& task)
    : graph_(&graph),
      roles_(graph.node_count()),
      families_(graph.strings.size()),
      labels_(graph.strings.size()),
      keys_(graph.node_count()) {
  struct Known {
    bool is_set;
    NodeType type;
    Role role;
  };
  Column<StringIndex, Known> by_name(graph.strings.size());
  for (const NodeIndex node : graph.nodes()) {
    task.poll(raw(node));
    const NodeType type = graph.node_types[node];
    if (!is_named_by_class(type)) {
      roles_[node] = role_of(type, {});
      continue;
    }
    Known& known = by_name[graph.node_names[node]];
    if (!known.is_set || known.type != type) known = {true, type, role_of(type, graph.name(node))};
    roles_[node] = known.role;
  }
}

Hash Traits::family(NodeIndex node) const {
  NodeType type = graph_->node_types[node];
  if (type == NodeType::concatenated_string || type == NodeType::sliced_string) {
    type = NodeType::string;
  }
  if (!is_named_by_class(type)) return raw(type);
  Hash& name = families_[graph_->node_names[node]];
  if (name == 0) name = hash_text(class_part(graph_->name(node)));
  return name + raw(type);
}

// A sum, because the order of properties is not fixed. It is 0 for a dictionary.
Hash Traits::properties_hash(NodeIndex node) const {
  if (graph_->edges(node).size() > kMostFields) return 0;
  Hash sum = 0;
  for (const EdgeIndex edge : graph_->edges(node)) {
    if (graph_->edge_types[edge] != EdgeType::property) continue;
    const Hash name = rough_label(edge);
    if (name != kEntryLabel && graph_->edge_text(edge) != v8::kPrototypeEdge) sum += name;
  }
  return sum;
}

Hash Traits::shape(NodeIndex node) const {
  return family(node) + (role(node) == Role::plain ? properties_hash(node) : 0);
}

bool Traits::is_generic(NodeIndex node) const {
  switch (role(node)) {
    case Role::instance:
    case Role::dom:
    case Role::native: return false;
    case Role::plain: return properties_hash(node) == 0;
    default: return true;
  }
}

Hash Traits::exact_label(EdgeIndex edge) const {
  Hash& known = labels_[StringIndex{graph_->edge_names[edge]}];
  if (known == 0) known = describe_label(graph_->edge_text(edge));
  return known;
}

Hash Traits::rough_label(EdgeIndex edge) const {
  const EdgeType type = graph_->edge_types[edge];
  if (Graph::is_indexed(type)) return kEntryLabel;
  const Hash name = exact_label(edge);
  if (type == EdgeType::context) return name;
  return (name & (type == EdgeType::property ? kHasDigit : kIsSlot)) != 0 ? kEntryLabel : name;
}

Hash Traits::label(NodeIndex source, EdgeIndex edge) const {
  const bool is_key =
      graph_->edge_types[edge] == EdgeType::property && keys_of(source) == Keys::data;
  return is_key ? kEntryLabel : rough_label(edge);
}

bool Traits::is_field(NodeIndex source, EdgeIndex edge) const {
  if (graph_->edge_types[edge] != EdgeType::property) return is_written_in_source(edge);
  if (keys_of(source) == Keys::data) return false;
  return rough_label(edge) != kEntryLabel ||
         (keys_of(source) == Keys::fields && is_word(graph_->edge_text(edge)));
}

bool Traits::is_link(NodeIndex node) const {
  if (role(node) > Role::plain || graph_->edges(node).size() > kMostFields) return false;
  for (const EdgeIndex edge : graph_->edges(node)) {
    const NodeIndex next = graph_->edge_targets[edge];
    if (graph_->edge_types[edge] == EdgeType::property && next != node &&
        graph_->node_names[next] == graph_->node_names[node] &&
        graph_->edge_text(edge) != v8::kPrototypeEdge && shape(next) == shape(node)) {
      return !is_generic(node);
    }
  }
  return false;
}

Traits::Keys Traits::keys_of(NodeIndex node) const {
  Keys& keys = keys_[node];
  if (keys != Keys::unknown) return keys;
  if (is_dictionary(node)) return keys = Keys::data;
  return keys = has_numbered_keys(node) ? Keys::numbered : Keys::fields;
}

// `user1` to `user9`, or many names and most with digits; but not `ipv4Hits` beside `ipv6Hits`.
bool Traits::has_numbered_keys(NodeIndex node) const {
  std::unordered_map<std::string, std::size_t> stems;
  std::size_t others = 0;
  for (const EdgeIndex edge : graph_->edges(node)) {
    if (graph_->edge_types[edge] != EdgeType::property) continue;
    if (rough_label(edge) != kEntryLabel) {
      ++others;
      continue;
    }
    std::string stem(graph_->edge_text(edge));
    std::erase_if(stem, is_digit);
    if (++stems[std::move(stem)] == kFewestNumberedKeys) return true;
  }
  return stems.size() >= kFewestKeys && stems.size() > 2 * others;
}

bool Traits::is_dictionary(NodeIndex node) const {
  const std::size_t edge_count = graph_->edges(node).size();
  if (role(node) != Role::plain || edge_count < kFewestKeys) return false;
  // Boyer and Moore's majority vote, whose lead is at least 3/5 when 4/5 agree.
  std::size_t keys = 0;
  std::size_t lead = 0;
  Hash leader = 0;
  for (const EdgeIndex edge : graph_->edges(node)) {
    if (graph_->edge_types[edge] != EdgeType::property) continue;
    const NodeIndex value = graph_->edge_targets[edge];
    // A record may well have a dozen arrays, or a dozen strings.
    const Hash vote = edge_count <= kMostFields && is_generic(value) ? raw(value) : shape(value);
    if (lead == 0) leader = vote;
    lead = vote == leader ? lead + 1 : lead - 1;
    ++keys;
  }
  return keys >= kFewestKeys && 5 * lead >= 3 * keys;
}

}  // namespace heapsnap::leaks

#include "analysis/values/value_tree.hpp"

#include <algorithm>
#include <limits>
#include <unordered_set>
#include <vector>

#include "analysis/values/primitives.hpp"
#include "engines/v8_names.hpp"

namespace heapsnap {
namespace {

// Objects that share their parts can unfold into far more values than the heap has nodes.
constexpr std::uint64_t kRepeatsPerItem = 100;
constexpr std::size_t kCharactersPerValue = 100;

Value unknown_value(std::string what) { return Value::of(Value::Kind::unknown, std::move(what)); }

// Recurses no deeper than ValueLimits::kDeepest.
class ValueBuilder {
 public:
  using enum Value::Kind;

  ValueBuilder(ObjectReader& reader, const ValueLimits& limits)
      : reader_(reader), graph_(reader.heap().graph()), limits_(limits) {}

  Value build(NodeIndex node) {
    reader_.task().poll(++spent_);
    if (node != kNoNode) node = reader_.unwrap(node);
    if (node == kNoNode) return unknown_value("number");
    Value value = describe(node);
    value.id = graph_.node_ids[node];
    return value;
  }

 private:
  Value describe(NodeIndex node) {
    const NodeType type = graph_.node_types[node];
    if (is_string(type)) return string_value(node);
    if (type == NodeType::number) {
      const std::optional<std::string_view> text = number_text(graph_, node);
      return text ? Value::of(number, std::string(*text)) : unknown_value("number");
    }
    if (type == NodeType::bigint) return unknown_value("bigint");
    if (const std::string_view keyword = keyword_of(graph_, node); !keyword.empty()) {
      const Value::Kind other = keyword == "undefined" ? undefined : boolean;
      return Value::of(keyword == "null" ? null : other, std::string(keyword));
    }
    const Value::Kind kind = reader_.kind(node);
    if (kind == opaque) return Value::of(opaque, opaque_text(node));
    const std::string name(reader_.class_name(node));
    if (std::ranges::find(open_, node) != open_.end()) return Value::of(circular, name);
    const auto folded = [&](bool to_save_room) {
      Value value = Value::of(opaque, "[" + name + "]");
      value.is_abridged = to_save_room;
      return value;
    };
    if (open_.size() > limits_.depth) return folded(false);
    if (spent_ > limits_.values) return folded(true);
    const bool is_repeat = !unfolded_.insert(node).second;
    if (is_repeat && repeated_ / kRepeatsPerItem > limits_.items) return folded(true);
    Value value = Value::of(kind, name);
    open_.push_back(node);
    fill(value, reader_.contents(node));
    open_.pop_back();
    if (is_repeat) repeated_ += value.items.size() + value.fields.size();
    return value;
  }

  Value string_value(NodeIndex node) {
    constexpr std::size_t kFewCharacters = 500;
    const std::size_t limit =
        spent_ > limits_.values ? std::min(limits_.characters, kFewCharacters) : limits_.characters;
    StringStart start = read_string(reader_.heap(), reader_.task(), node, limit);
    spent_ += start.text.size() / kCharactersPerValue;
    const bool is_lost = start.is_incomplete && !start.is_abridged && start.text.empty();
    Value value = is_lost ? unknown_value("string") : Value::of(string, std::move(start.text));
    value.is_abridged = start.is_abridged;
    value.is_incomplete = start.is_incomplete;
    if (const std::optional<std::int64_t> length = integer_attribute(graph_, node, "length"))
      value.length = static_cast<std::uint64_t>(*length);
    return value;
  }

  std::string opaque_text(NodeIndex node) const {
    std::string name(graph_.name(node));
    switch (graph_.node_types[node]) {
      case NodeType::closure:
        return name.empty() ? "[Function (anonymous)]" : "[Function: " + name + "]";
      case NodeType::regexp:  // V8 writes neither the slashes nor the flags
        return name.starts_with('/') ? name : "[RegExp: " + name + "]";
      case NodeType::symbol: {
        if (name.starts_with("Symbol(")) return name;
        const NodeIndex description = graph_.follow(node, EdgeType::internal, "name");
        if (description != kNoNode) return "Symbol(" + std::string(graph_.name(description)) + ")";
        return "[Symbol]";
      }
      default:
        if (name == v8::kAccessorPair) return "[Getter/Setter]";
        return "[" + (name.empty() ? graph_.node_type_names[raw(graph_.node_types[node])] : name) +
               "]";
    }
  }

  void fill(Value& value, ObjectContents contents) {
    value.is_incomplete = contents.is_incomplete;
    if (value.kind == array) {
      add_items(value, contents);
    } else {
      std::vector<NamedValue> numbered;
      numbered.reserve(contents.items.size());
      for (const auto& [index, node] : contents.items)
        numbered.push_back({std::to_string(index), node});
      contents.fields.insert(contents.fields.begin(), numbered.begin(), numbered.end());
      value.length = value.kind == object ? contents.fields.size() : contents.entries.size();
    }
    for (const TableEntry& entry : contents.entries) {
      if (is_full(value, value.items.size())) break;
      if (value.kind == map) value.keys.push_back(side(entry.key));
      value.items.push_back(side(value.kind == map ? entry.value : entry.key));
    }
    for (NamedValue& field : contents.fields) {
      if (is_full(value, value.fields.size())) break;
      value.fields.push_back({std::move(field.name), build(field.node)});
    }
  }

  void add_items(Value& value, const ObjectContents& contents) {
    value.length = contents.end;
    std::uint64_t next = 0;
    const auto add_gap = [&](std::uint64_t end) {
      if (end <= next || is_full(value, value.items.size())) return;
      value.items.push_back(contents.gaps_are_holes ? Value::of(hole) : unknown_value("item"));
      value.items.back().count = end - next;
    };
    for (const auto& [index, node] : contents.items) {
      add_gap(index);
      if (is_full(value, value.items.size())) return;
      value.items.push_back(build(node));
      next = index + 1;
    }
    add_gap(contents.end);
  }

  Value side(NodeIndex node) { return node == kNoNode ? unknown_value("primitive") : build(node); }

  bool is_full(Value& value, std::size_t count) const {
    value.is_abridged |= count >= limits_.items;
    return count >= limits_.items;
  }

  ObjectReader& reader_;
  const Graph& graph_;
  const ValueLimits& limits_;
  std::vector<NodeIndex> open_;
  std::unordered_set<NodeIndex> unfolded_;
  std::uint64_t spent_ = 0;
  std::uint64_t repeated_ = 0;  // values within objects that were shown before
};

}  // namespace

Value build_value(ObjectReader& reader, NodeIndex node, const ValueLimits& limits) {
  return ValueBuilder(reader, limits).build(node);
}

std::string preview_text(ObjectReader& reader, NodeIndex node) {
  return format_value(build_value(reader, node, {.depth = 0, .items = 5, .characters = 40}),
                      std::numeric_limits<std::size_t>::max());
}

std::string sample_text(ObjectReader& reader, NodeIndex node) {
  const Graph& graph = reader.heap().graph();
  const PathTree& tree = reader.heap().path_tree(reader.task());
  std::string text = preview_text(reader, node);
  if (!tree.reaches(node) || node == graph.root) return text;
  const NodeIndex holder = tree.parent(node);
  const EdgeIndex edge = tree.edge(node);
  if (graph.edge_types[edge] == EdgeType::property && graph.name(holder) == v8::kPlainObject)
    return format_value(Value::of(Value::Kind::string, graph.edge_name(edge))) + ": " + text;
  if (holder == graph.root || reader.kind(tree.parent(holder)) != Value::Kind::map) return text;
  for (const TableEntry& entry : reader.contents(tree.parent(holder)).entries) {
    if (entry.key != node && entry.value != node) continue;
    return preview_text(reader, entry.key) + " => " + preview_text(reader, entry.value);
  }
  return text;
}

}  // namespace heapsnap

#include "waste/likeness.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include "analysis/values/object_reader.hpp"
#include "analysis/values/primitives.hpp"
#include "base/stable_hash.hpp"
#include "engines/v8_names.hpp"
#include "graph/bit_set.hpp"
#include "graph/prefetch.hpp"

namespace heapsnap {
namespace {

// A number under one of these names is there to tell objects apart, even if the file lacks it.
constexpr std::string_view kTellingNames[] = {"id",  "_id", "i",   "n",    "idx",      "index",
                                              "key", "pos", "seq", "time", "timestamp"};
constexpr std::string_view kTellingEndings[] = {"Id", "ID", "_id", "Index", "At", "_at", "Time"};

bool is_telling(std::string_view name) {
  return v8::is_among(name, kTellingNames) ||
         std::ranges::any_of(kTellingEndings, [&](auto ending) { return name.ends_with(ending); });
}

enum class Seed : std::uint8_t { identity = 1, text, rope, number, object, field, item };
Hash seeded(Seed seed, std::uint64_t value) { return combine(combine(0, raw(seed)), value); }

void add_to(std::uint16_t& count, std::uint64_t more) {
  count = static_cast<std::uint16_t>(
      std::min<std::uint64_t>(count + more, std::numeric_limits<std::uint16_t>::max()));
}

void add_doubts(Likeness& likeness, std::uint64_t count) {
  add_to(likeness.doubts, count);
  likeness.is_unsure |= count != 0;
}

class LikenessFinder {
 public:
  LikenessFinder(const Heap& heap, Task& task)
      : graph_(heap.graph()),
        dominators_(heap.dominators(task)),
        reader_(heap, task),
        likenesses_(graph_.node_count()),
        keys_(graph_.node_count()) {}

  NodeColumn<Likeness> run(const DominatorTree& tree, Task& task) && {
    note_keys(task);
    for (const NodeIndex node : graph_.nodes()) {
      task.poll(raw(node));
      if (graph_.node_types[node] == NodeType::string) likenesses_[node] = of_string(node);
    }
    // What a node alone holds comes before it.
    for (std::size_t position = tree.preorder.size(); position-- != 0;) {
      task.poll(position);
      if (position >= 2 * kLookAhead)
        look_ahead(tree.preorder[position - 2 * kLookAhead], tree.preorder[position - kLookAhead]);
      const NodeIndex node = tree.preorder[position];
      const NodeType type = graph_.node_types[node];
      if (type == NodeType::concatenated_string) likenesses_[node] = of_rope(node);
      if (type == NodeType::object && !keys_.contains(node)) likenesses_[node] = of_object(node);
    }
    return std::move(likenesses_);
  }

 private:
  static constexpr std::size_t kLookAhead = 8;

  void look_ahead(NodeIndex later, NodeIndex sooner) const {
    prefetch(&graph_.first_edges[later]);
    prefetch(&graph_.node_types[later]);
    prefetch(&likenesses_[later]);
    const std::size_t edge = raw(graph_.first_edges[sooner]);
    prefetch(graph_.edge_targets.data() + edge);
    prefetch(graph_.edge_types.data() + edge);
    prefetch(graph_.edge_names.data() + edge);
  }

  // An object in a Set, or a Map's key, is there for its identity.
  void note_keys(Task& task) {
    const IndexRange<StringIndex> texts(graph_.strings.size());
    const auto name = std::ranges::find_if(
        texts, [&](StringIndex text) { return graph_.strings[text] == v8::kTableEdge; });
    if (name == texts.end()) return;
    for (const EdgeIndex edge : IndexRange<EdgeIndex>(graph_.edge_count())) {
      if (graph_.edge_names[edge] != raw(*name) || graph_.edge_types[edge] != EdgeType::internal)
        continue;
      task.poll(raw(edge));
      const NodeIndex table = graph_.edge_targets[edge];
      const std::optional<TableLayout> layout = TableLayout::of_size(graph_.self_sizes[table]);
      if (!layout || !keys_.visit(table)) continue;
      for (const TableEntry& entry : table_entries(graph_, table, *layout)) {
        if (entry.key != kNoNode) keys_.insert(entry.key);
      }
    }
  }

  // Every producer lists a text once, so its position stands for it.
  Likeness of_string(NodeIndex node) const {
    const Spelling spelling = spelling_of(graph_, node);
    if (spelling == Spelling::none || graph_.follow(node, EdgeType::internal, "actual") != kNoNode)
      return {};
    const std::uint64_t text = seeded(Seed::text, raw(graph_.node_names[node]));
    if (spelling == Spelling::whole) return {text, 1, 0, false};
    const std::optional<std::int64_t> hash = content_hash(graph_, node);
    const std::uint64_t rest =
        combine(size_with_data(graph_, node), static_cast<std::uint64_t>(hash.value_or(0)));
    return {combine(text, rest), 1, 0, !hash};
  }

  Likeness of_rope(NodeIndex node) const {
    Likeness likeness{seeded(Seed::rope, 0), 1, 0, false};
    for (const std::string_view half : {"first", "second"}) {
      const NodeIndex part = graph_.follow(node, EdgeType::internal, half);
      const Likeness inner = part == kNoNode ? Likeness{} : of_part(node, part);
      if (inner.hash == 0) return {};
      likeness.hash = combine(likeness.hash, inner.hash);
      likeness.is_unsure |= inner.is_unsure;
    }
    return likeness;
  }

  // What `holder` shares with other nodes counts by its identity, unless it is a flat string.
  Likeness of_part(NodeIndex holder, NodeIndex part) const {
    const NodeType type = graph_.node_types[part];
    if (type == NodeType::number) {
      const NodeIndex value = graph_.follow(part, EdgeType::internal, v8::kValueEdge);
      if (value == kNoNode) return {seeded(Seed::number, 0), 0, 1, true};
      return {combine(seeded(Seed::number, 1), raw(graph_.node_names[value])), 1, 0, false};
    }
    const bool is_flat = type == NodeType::string && likenesses_[part].hash != 0;
    if (is_flat || dominators_[part] == holder) return likenesses_[part];
    const bool says_little = !keyword_of(graph_, part).empty();
    return {seeded(Seed::identity, raw(part)), says_little ? std::uint16_t{0} : std::uint16_t{1}, 0,
            false};
  }

  Likeness of_object(NodeIndex node) {
    Likeness likeness{0, 0, 0, false};
    std::uint64_t member_count = 0;
    std::uint64_t field_count = 0;
    for (const EdgeIndex edge : graph_.edges(node)) {
      const EdgeType type = graph_.edge_types[edge];
      const NodeIndex target = graph_.edge_targets[edge];
      const bool is_field = type == EdgeType::property;
      if (!is_field && type != EdgeType::element) {
        // V8 reaches a field's box for a fraction by a hidden edge. Anything else is hidden state.
        if (type != EdgeType::internal && graph_.node_types[target] != NodeType::number) return {};
        continue;
      }
      if (is_field && graph_.edge_text(edge) == v8::kPrototypeEdge) continue;
      const Likeness part = of_part(node, target);
      if (part.hash == 0) return {};
      // A sum, as a dictionary lists its fields in any order.
      likeness.hash +=
          combine(seeded(is_field ? Seed::field : Seed::item, graph_.edge_names[edge]), part.hash);
      add_to(likeness.known, part.known);
      add_to(likeness.doubts, part.doubts);
      likeness.is_unsure |= part.is_unsure;
      ++member_count;
      field_count += is_field ? 1 : 0;
    }
    const ObjectParts parts(graph_, node);
    if (parts.shape == kNoNode || parts.has_others || parts.table != kNoNode) return {};
    likeness.hash += seeded(Seed::object, raw(parts.shape));
    if (!add_unwritten_fields(likeness, node, parts, field_count)) return {};
    if (parts.elements != kNoNode) add_unwritten_items(likeness, node, parts);

    const std::string_view name = graph_.name(node);
    if (member_count == 0 && likeness.known + likeness.doubts == 0) {
      // Any other object without fields, such as a date, has its state elsewhere.
      if (name != v8::kArray && name != v8::kPlainObject) return {};
      likeness.doubts = 1;
    }
    if (likeness.known + likeness.doubts == 0) likeness.known = 1;
    return likeness;
  }

  // False if the object is unlikely to have a twin.
  bool add_unwritten_fields(Likeness& likeness, NodeIndex node, const ObjectParts& parts,
                            std::uint64_t written_count) {
    const bool has_own_keys = is_dictionary(graph_, parts);
    const FieldKeys own = has_own_keys ? dictionary_keys(graph_, parts) : FieldKeys{};
    const FieldKeys& listed = has_own_keys ? own : reader_.keys_of_shape(parts.shape);
    if (!listed.is_readable) return false;
    if (listed.keys.size() <= written_count) return true;
    add_doubts(likeness, listed.keys.size() - written_count);
    for (const NodeIndex key : listed.keys) {
      if (has_own_keys) likeness.hash += seeded(Seed::identity, raw(key));
      if (is_telling(graph_.name(key)) && reader_.member(node, graph_.name(key)) == kNoNode)
        return false;
    }
    return true;
  }

  void add_unwritten_items(Likeness& likeness, NodeIndex node, const ObjectParts& parts) {
    // Arrays from one literal share its store until they change.
    if (dominators_[parts.elements] != node) {
      likeness.hash += seeded(Seed::identity, raw(parts.elements));
      add_to(likeness.known, 1);
      return;
    }
    const ElementStore store(graph_, node, parts);
    if (store.known_count != 0 && reader_.has_numbers()) return;
    const std::uint64_t end = store.has_spare_room() ? store.known_end : store.capacity;
    likeness.hash += seeded(Seed::item, end);
    likeness.is_unsure |= store.known_count < store.capacity;
    add_doubts(likeness, std::max(end, store.known_count) - store.known_count);
  }

  const Graph& graph_;
  const NodeColumn<NodeIndex>& dominators_;
  ObjectReader reader_;
  NodeColumn<Likeness> likenesses_;
  NodeSet keys_;  // and the tables that were read for them
};

}  // namespace

NodeColumn<Likeness> find_likenesses(const Heap& heap, Task& task) {
  return LikenessFinder(heap, task).run(heap.dominator_tree(task), task);
}

}  // namespace heapsnap

// An object's fields and entries, whichever producer wrote it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "analysis/heap/heap.hpp"
#include "analysis/values/v8_layout.hpp"
#include "heapsnap/values.hpp"

namespace heapsnap {

/// Here kNoNode is a value that the file lacks.
struct NamedValue {
  std::string name;
  NodeIndex node;
};

struct ObjectContents {
  struct Item {
    std::uint64_t index;
    NodeIndex node;
  };

  std::vector<NamedValue> fields;
  std::vector<Item> items;          ///< by rising index
  std::vector<TableEntry> entries;  ///< a Map's or a Set's
  /// Up to here, an index without an item has something that the file lacks, or else a hole.
  std::uint64_t end = 0;
  bool gaps_are_holes = false;
  bool is_incomplete = false;
};

/// Remembers what is slow to find, so one reader should serve a whole call, on one thread.
class ObjectReader {
 public:
  ObjectReader(const Heap& heap, Task& task) : heap_(heap), graph_(heap.graph()), task_(task) {}

  const Heap& heap() const { return heap_; }
  Task& task() const { return task_; }

  /// The value that the engine keeps in a cell or behind a proxy; for any other node, itself.
  NodeIndex unwrap(NodeIndex node) const;
  /// Object, array, map or set; opaque for a node without contents.
  Value::Kind kind(NodeIndex node);
  /// `Object` for a plain object, whatever its fields.
  std::string_view class_name(NodeIndex node) const;
  ObjectContents contents(NodeIndex node);

  /// An object's own field or item, or a scope's variable. Nothing if it has none of that name.
  std::optional<NodeIndex> member(NodeIndex node, std::string_view name);

  const FieldKeys& keys_of_shape(NodeIndex shape);
  bool has_numbers();

 private:
  using Members = std::unordered_map<std::string, NodeIndex>;

  Value::Kind find_kind(NodeIndex node);
  void read_fields(NodeIndex node, const ObjectParts& parts, ObjectContents& contents);
  void read_items(NodeIndex node, const ObjectParts& parts, ObjectContents& contents);
  void read_entries(NodeIndex node, const ObjectParts& parts, ObjectContents& contents);
  std::optional<NodeIndex> unwritten_member(NodeIndex node, std::string_view name);
  std::optional<NodeIndex> indexed_member(NodeIndex node, std::string_view name);

  const Heap& heap_;
  const Graph& graph_;
  Task& task_;
  std::optional<bool> has_numbers_;
  std::unordered_map<NodeIndex, FieldKeys> shapes_;
  // Of the nodes with many edges, which many rows may lead to.
  std::unordered_map<NodeIndex, Value::Kind> kinds_;
  std::unordered_map<NodeIndex, Members> members_;
};

/// What a V8 Map, Set or WeakMap holds; nothing for any other node.
std::optional<std::vector<TableEntry>> collection_entries(const Heap& heap, Task& task,
                                                          NodeIndex node);

}  // namespace heapsnap

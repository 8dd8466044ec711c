// What the sizes and slots of V8's own records give away about an object.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "heapsnap/graph.hpp"

namespace heapsnap {

inline constexpr std::uint64_t kStoreHeaderWords = 2;

/// The internal references that V8 gives an object. Each is kNoNode where there is none.
struct ObjectParts {
  ObjectParts(const Graph& graph, NodeIndex object);

  NodeIndex shape = kNoNode;  ///< the hidden class; only V8's objects have one
  NodeIndex properties = kNoNode;
  NodeIndex elements = kNoNode;
  NodeIndex table = kNoNode;
  bool has_others = false;  ///< such as a buffer, or a value in a WeakMap
  std::uint64_t word = 8;   ///< a slot's size: 4 where pointers are compressed
};

/// The names that an object's hidden class or dictionary lists, whether or not the file has their
/// values. Each is a string's or a symbol's node.
struct FieldKeys {
  std::vector<NodeIndex> keys;
  bool is_array = false;
  bool is_readable = true;  ///< false for a layout that is too old to know
};

FieldKeys shape_keys(const Graph& graph, NodeIndex shape);
/// Whether the object keeps its fields in a hash table of its own.
bool is_dictionary(const Graph& graph, const ObjectParts& parts);
FieldKeys dictionary_keys(const Graph& graph, const ObjectParts& parts);
/// The name of the edge to that key's value.
std::string key_name(const Graph& graph, NodeIndex key);

/// The store of an object's numbered items.
struct ElementStore {
  /// The capacity that the first `push` gives.
  static constexpr std::uint64_t kFirstGrowth = 17;

  ElementStore(const Graph& graph, NodeIndex object, const ObjectParts& parts);

  std::uint64_t capacity = 0;
  std::uint64_t known_count = 0;  ///< of the items that the file has
  std::uint64_t known_end = 0;    ///< the last one's index, plus one
  bool is_hashed = false;         ///< a dictionary, rather than a slot for each index
  /// Whether growing by `push` would have left this much room after the last known item.
  bool has_spare_room() const;
};

/// A Map's or Set's table: counters, a power of two of buckets, and twice as many entries.
struct TableLayout {
  static constexpr std::uint64_t kLeastCapacity = 4;
  static std::optional<TableLayout> of_size(std::uint64_t size);
  std::uint64_t size(std::uint64_t word) const;

  std::uint64_t capacity;
  bool is_map;
};

/// A side is kNoNode where it is a small integer or a keyword, which V8 does not write.
struct TableEntry {
  std::uint64_t position;
  NodeIndex key = kNoNode;
  NodeIndex value = kNoNode;
};

/// In order of insertion. Entries that were deleted, or have no side to show, leave gaps.
std::vector<TableEntry> table_entries(const Graph& graph, NodeIndex table, TableLayout layout);

}  // namespace heapsnap

#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "analysis/heap/heap.hpp"
#include "graph/bit_set.hpp"
#include "heapsnap/waste.hpp"

namespace heapsnap {

struct Remedy {
  WasteKind kind;
  std::string_view advice;
};

/// Collects the savings. Each node's bytes can be taken once, so no byte is counted twice.
class WasteLedger {
 public:
  using IsCut = std::function<bool(EdgeIndex)>;

  WasteLedger(const Heap& heap, Task& task);

  /// Whether the node is alive, and nobody has taken it.
  bool is_free(NodeIndex node) const { return paths_.reaches(node) && !taken_.contains(node); }
  /// Returns its own size, or 0 if it is taken already or is kNoNode.
  std::uint64_t take(NodeIndex node);
  /// Also takes the characters, where the embedder keeps them.
  std::uint64_t take_string(NodeIndex string);

  /// The nodes that stay alive without some edges.
  NodeSet find_survivors(const IsCut& is_cut) const;
  /// Takes all that `node` leads to without passing a survivor.
  std::uint64_t take_all_but(const NodeSet& survivors, NodeIndex node);

  /// Adds to the row of the nodes that are held in the same way. Its name is the node's class.
  void record(const Remedy& remedy, bool certain, NodeIndex node, std::uint64_t size);
  /// Adds to the row of this name and `place`, which is any number that tells such rows apart.
  void record_named(const Remedy& remedy, bool certain, NodeIndex node, std::uint64_t size,
                    std::string_view name, std::uint64_t place = 0);

  /// Largest first, and without their paths and owners.
  std::vector<WasteRow> rows() &&;

 private:
  struct Tally {
    WasteRow row;
    std::uint64_t largest = 0;
  };
  // The advice, whether it is certain, the name, and two numbers that stand for the place.
  using Key = std::tuple<const char*, bool, std::string, std::uint64_t, std::uint64_t>;

  std::uint64_t holding_field(NodeIndex node) const;
  WasteRow& add(const Remedy& remedy, const Key& key, NodeIndex node, std::uint64_t size);

  const Graph& graph_;
  Task& task_;
  const PathTree& paths_;
  const Classes& classes_;
  NodeSet taken_;
  std::map<Key, Tally> tallies_;
};

}  // namespace heapsnap

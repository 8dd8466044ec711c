#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_set>

#include "base/task.hpp"
#include "engines/v8_names.hpp"
#include "graph/bit_set.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// Finds the *pair edges*: the two that lead to a WeakMap entry's value, from its key and from the
/// map's table. The value lives only as long as both do.
class WeakMapPairs {
 public:
  WeakMapPairs(const Graph& graph, Task& task);

  bool is_pair(EdgeIndex edge) const {
    return graph_->edge_types[edge] == EdgeType::internal &&
           pair_names_.contains(StringIndex{graph_->edge_names[edge]});
  }

  /// What a pair edge's name says; nothing for another edge.
  std::optional<v8::PairName> pair(EdgeIndex edge) const {
    return is_pair(edge) ? v8::parse_pair_name(graph_->edge_text(edge)) : std::nullopt;
  }

  /// Whether `edge`, which leaves `source`, is the table's half of a pair.
  bool is_from_table(NodeIndex source, EdgeIndex edge) const {
    const std::optional<v8::PairName> name = pair(edge);
    return name && name->table_id == graph_->node_ids[source];
  }

  /// A quick test that is false for nearly every node that is no table.
  bool may_be_table(NodeIndex node) const {
    return table_id_hashes_.contains(graph_->node_ids[node] % kHashCount);
  }

 private:
  static constexpr std::size_t kHashCount = std::size_t{1} << 16;

  const Graph* graph_;
  BitSet<StringIndex> pair_names_;
  BitSet<std::size_t> table_id_hashes_{kHashCount};
};

/// For a search, which may enter a WeakMap's value only by the later of its two edges.
class WaitingPairs {
 public:
  /// Notes that a pair edge was met, and says whether its twin had been.
  bool completes(const Graph& graph, EdgeIndex edge) {
    const std::string_view name = graph.edge_text(edge);
    const auto [entry, is_first] = tags_.insert(name.substr(name.find(' ')));
    if (!is_first) tags_.erase(entry);
    return !is_first;
  }

 private:
  std::unordered_set<std::string_view> tags_;
};

}  // namespace heapsnap

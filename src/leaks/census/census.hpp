// Counts, in each snapshot, the nodes that do not last, by who holds them and by what they are.
//
// A node *lasts* if it is in both the first and the last snapshot. So the heap's growth is exactly
// that of the other nodes, and that of the lasting ones that change in size. A node that is in the
// last snapshot counts where it is held there, in every snapshot, so moving adds nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "base/numbering.hpp"
#include "graph/bit_set.hpp"
#include "leaks/census/last_snapshot.hpp"
#include "leaks/census/matching.hpp"
#include "leaks/census/tally.hpp"

namespace heapsnap::leaks {

/// The nodes of one kind in one Group. A kind is a shape; for strings, arrays and other generic
/// nodes it also says in which field of which shape they are.
struct Cell {
  enum class Measure : std::uint8_t {
    nodes,
    code,     ///< all the code, source and shapes that the group's objects keep
    resized,  ///< lasting nodes: no count, and sizes less those in the last snapshot
    repeats,  ///< an array's further references to what it already holds: no size
  };

  std::uint32_t group = 0;
  Hash kind = 0;
  Role role{};
  Measure measure{};
  Tally tally{};
  NodeIndex example = kNoNode;       ///< the nearest one in the last snapshot
  EdgeIndex example_edge = kNoEdge;  ///< leads to it, if the file has its holder
};

/// On whose behalf a group is held.
enum class Custody : std::uint8_t { program, engine, tooling, unknown };

/// All that hangs from one place.
struct Group {
  Place place{};
  Custody custody{};
  std::vector<std::uint32_t> cells{};
  Tally entries{};  ///< the nodes at the place itself
  std::vector<NodeIndex> last_entries{};
};

/// A snapshot before the last, ready to be counted.
struct CensusInput {
  std::size_t position;
  const Heap& heap;
  const Traits& traits;
  const Partners& partners;
  bool is_matched_by_id;
};

class Census {
 public:
  static constexpr std::uint32_t kUncounted = std::numeric_limits<std::uint32_t>::max();

  /// Counts the last snapshot.
  Census(std::size_t snapshot_count, LastSnapshot& last, Task& task);
  /// Counts one of the others. Call it for each, oldest first.
  void count(const CensusInput& input, Task& task);

  std::size_t rounds() const { return engine_sizes_.size() - 1; }
  const std::vector<Cell>& cells() const { return cells_; }
  const std::vector<Group>& groups() const { return groups_; }
  /// The growth of what is in no cell, because only the engine holds it.
  std::int64_t engine_growth() const { return growth(engine_sizes_); }
  /// The cell of a node of the last snapshot, or kUncounted.
  std::uint32_t cell_of(NodeIndex node) const {
    const State* state = last_states_.find(node);
    return state != nullptr ? state->cell : kUncounted;
  }

 private:
  class Pass;

  /// Where a node is counted, and what it hands down to its children.
  struct State {
    Hash field;  ///< the nearest named field above it
    std::uint32_t group;
    std::uint32_t cell;
    bool is_entry;
    bool holds_entries;  ///< it is the store of the group's own place
  };

  class States {
   public:
    explicit States(std::size_t node_count) : positions_(node_count) {}

    const State* find(NodeIndex node) const {
      return positions_[node] != 0 ? &states_[positions_[node] - 1] : nullptr;
    }
    void set(NodeIndex node, const State& state) {
      states_.push_back(state);
      positions_[node] = static_cast<std::uint32_t>(states_.size());
    }

   private:
    NodeColumn<std::uint32_t> positions_;
    std::vector<State> states_;
  };

  struct Birth {
    std::uint64_t id;
    std::size_t position;
  };

  std::uint32_t group_at(Place place, Custody custody);
  std::uint32_t cell_in(std::uint32_t group, Hash kind, Role role, Cell::Measure measure);

  LastSnapshot& last_;
  Figures engine_sizes_;
  bool has_cohorts_ = true;
  std::vector<Cell> cells_;
  std::vector<Group> groups_;
  Numbering<Hash> groups_by_place_;
  Numbering<Hash> cells_by_kind_;
  States last_states_;
  NodeSet last_engines_;       ///< the nodes of the last snapshot that only the engine holds
  NodeSet met_;                ///< those that an earlier snapshot has had
  std::vector<Birth> doomed_;  ///< the previous snapshot's nodes that the last lacks, by id
};

}  // namespace heapsnap::leaks

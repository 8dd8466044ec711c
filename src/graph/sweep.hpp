#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/task.hpp"
#include "heapsnap/column.hpp"

namespace heapsnap {

/// A work list for searches whose order does not matter. It hands out nodes in sweeps from first
/// to last, so that the graph's columns are read forwards rather than at random.
class Sweep {
 public:
  explicit Sweep(std::size_t node_count) {
    do {
      node_count = node_count / 64 + 1;
      levels_.emplace_back(node_count);
    } while (node_count > 1);
  }

  void add(NodeIndex node) {
    std::size_t position = raw(node);
    for (Array<std::uint64_t>& level : levels_) {
      const std::uint64_t before = level[position / 64];
      level[position / 64] = before | std::uint64_t{1} << (position % 64);
      if (before != 0) return;
      position /= 64;
    }
  }

  /// Calls `visit` on each node that was added, or that it adds, until none is left.
  template <class Visit>
  void drain(Task& task, const Visit& visit) {
    std::size_t step = 0;
    while (levels_.back()[0] != 0) drain_word(levels_.size() - 1, 0, task, step, visit);
  }

 private:
  // Recurses only through the levels, of which there are at most six.
  template <class Visit>
  void drain_word(std::size_t level, std::size_t word, Task& task, std::size_t& step,
                  const Visit& visit) {
    for (std::uint64_t bits = std::exchange(levels_[level][word], 0); bits != 0; bits &= bits - 1) {
      const std::size_t position = word * 64 + static_cast<std::size_t>(std::countr_zero(bits));
      if (level == 0) {
        task.poll(++step);
        visit(static_cast<NodeIndex>(position));
      } else {
        drain_word(level - 1, position, task, step, visit);
      }
    }
  }

  // A bit per node, then a bit per word of the level below that may be non-zero.
  std::vector<Array<std::uint64_t>> levels_;
};

}  // namespace heapsnap

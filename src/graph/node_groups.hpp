#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/task.hpp"
#include "heapsnap/column.hpp"

namespace heapsnap {

/// The inverse of a column of nodes: for each node, the positions that name it, in rising order.
template <class Index>
class NodeGroups {
 public:
  template <class Include>
  NodeGroups(std::size_t node_count, const Column<Index, NodeIndex>& column, Task& task,
             const Include& include)
      : starts_(node_count + 2) {
    const auto for_each_included = [&](const auto& function) {
      for (const Index index : IndexRange<Index>(column.size())) {
        task.poll(raw(index));
        if (include(index)) function(index, std::size_t{raw(column[index])});
      }
    };
    // Counting two places on leaves each start one place on, and filling moves it home.
    for_each_included([&](Index, std::size_t node) { ++starts_[node + 2]; });
    for (std::size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
    members_.resize(starts_[node_count + 1]);
    for_each_included(
        [&](Index index, std::size_t node) { members_[starts_[node + 1]++] = index; });
  }

  std::span<const Index> operator[](NodeIndex node) const {
    return {members_.data() + starts_[raw(node)], members_.data() + starts_[raw(node) + 1]};
  }

 private:
  Array<std::uint32_t> starts_;
  Array<Index> members_;
};

}  // namespace heapsnap

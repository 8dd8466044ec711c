#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "analysis/heap/heap.hpp"
#include "heapsnap/paths.hpp"

namespace heapsnap {

/// Describes many of a tree's paths in about the time of one, however deep they are. The first are
/// read whole, so their texts count every run. Later ones that are long are read at their ends.
class TreePaths {
 public:
  TreePaths(const Heap& heap, Task& task, const PathTree& tree,
            std::size_t most_steps = PathOptions::kDefaultSteps);

  /// For a node that the tree reaches. See describe_path().
  RetainerPath describe(NodeIndex node, bool any_index = false);
  std::string text(NodeIndex node, bool any_index = false);

 private:
  struct Place {
    std::uint32_t depth;  ///< 0 until known
    NodeIndex head;       ///< the last node of the path's first end
  };

  RetainerPath describe(NodeIndex node, bool any_index, std::size_t most_steps);
  Place place_of(NodeIndex node);

  const Heap& heap_;
  Task& task_;
  const PathTree& tree_;
  std::size_t most_steps_;
  std::size_t end_length_;
  std::size_t steps_read_ = 0;
  NodeColumn<Place> places_;
};

}  // namespace heapsnap

#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "base/task.hpp"
#include "engines/v8_names.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// The names that DevTools shows: a concatenated string's text, a plain object's properties, and
/// for any other node its name in the file.
class DisplayNames {
 public:
  DisplayNames(const Graph& graph, Task& task);

  std::string operator[](NodeIndex node) const;
  /// Whether the display name is something other than the node's string.
  bool is_composed(NodeIndex node) const;
  bool is_empty(NodeIndex node) const;

  /// Two strings, or kNoNode, that spell as much of a concatenation as shows, by a short way.
  std::pair<NodeIndex, NodeIndex> halves(NodeIndex rope) const;
  /// The flat and sliced strings whose names make up a concatenation's, or that much of it.
  std::vector<NodeIndex> shown_parts(NodeIndex rope, std::size_t length = v8::kLongestString) const;
  /// The first bytes of a string's exact name, which cost less than all of a concatenation's.
  std::string start_of(NodeIndex string, std::size_t bytes) const;

 private:
  // The part of a concatenation that shows. A string built by appending is a chain as deep as it
  // is long, so reading each of its links from the bottom would take quadratic time.
  struct Rope {
    NodeIndex node;
    NodeIndex first = kNoNode;
    NodeIndex second = kNoNode;  ///< none if all that shows is in `first`
    std::uint32_t length = 0;    ///< at most twice what shows
  };

  std::size_t position_of(NodeIndex rope) const;
  bool is_rope(NodeIndex node) const;
  std::size_t length_of(NodeIndex node) const;
  void measure_ropes(Task& task);
  void join(Rope& rope, NodeIndex first, NodeIndex second) const;
  std::string object_preview(NodeIndex node) const;

  const Graph* graph_;
  std::vector<Rope> ropes_;
  std::vector<std::uint32_t> ropes_before_;  // each block of nodes
};

}  // namespace heapsnap

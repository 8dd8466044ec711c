#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/heap/heap.hpp"
#include "heapsnap/string_waste.hpp"

namespace heapsnap {

/// Two or more strings that look equal.
struct StringCopies {
  std::string text;
  bool certain = true;
  std::vector<NodeIndex> nodes;
};

/// By DevTools' rule, in the file order of each text's first copy.
std::vector<StringCopies> find_string_copies(const Heap& heap, Task& task);

/// A big string that only slices of it keep alive.
struct PinnedString {
  NodeIndex parent;
  std::vector<NodeIndex> slices;
  std::optional<std::uint64_t> used_length;  ///< of all the slices, where the file has that
};

std::vector<PinnedString> find_pinned_strings(const Graph& graph, Task& task);

StringWaste find_string_waste(const Heap& heap, Task& task);

}  // namespace heapsnap

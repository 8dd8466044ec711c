#pragma once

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

StringWaste find_string_waste(const Heap& heap, Task& task);

}  // namespace heapsnap

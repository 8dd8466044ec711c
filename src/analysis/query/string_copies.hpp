#pragma once

#include <string>
#include <vector>

#include "analysis/heap/heap.hpp"

namespace heapsnap {

/// Two or more strings that look equal.
struct StringCopies {
  std::string text;
  bool certain = true;
  std::vector<NodeIndex> nodes;
};

/// By DevTools' rule, in the file order of each text's first copy.
std::vector<StringCopies> find_string_copies(const Heap& heap, Task& task);

/// The same, without the strings whose names have a placeholder for some of their text.
std::vector<StringCopies> find_true_string_copies(const Heap& heap, Task& task);

}  // namespace heapsnap

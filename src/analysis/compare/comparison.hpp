#pragma once

#include <string>
#include <vector>

#include "analysis/heap/heap.hpp"
#include "heapsnap/diff.hpp"

namespace heapsnap {

/// What changed between two heaps, with the plain objects of both named by the second's interfaces.
struct Comparison {
  Classes old_classes;  ///< of the first heap
  std::vector<ClassDiff> rows;
  std::vector<std::string> class_names;
  std::vector<NodeIndex> new_nodes;  ///< these two only when matched by id
  std::vector<NodeIndex> deleted_nodes;
};

Comparison compare_heaps(const Heap& before, const Heap& after, MatchBy match_by, Task& task);

}  // namespace heapsnap

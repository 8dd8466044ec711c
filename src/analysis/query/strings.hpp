#pragma once

#include "analysis/heap/heap.hpp"
#include "heapsnap/string_waste.hpp"

namespace heapsnap {

StringWaste find_string_waste(const Heap& heap, Task& task);

}  // namespace heapsnap

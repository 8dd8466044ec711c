// What a finding's examples show, in the last snapshot.
#pragma once

#include <span>

#include "analysis/heap/heap.hpp"
#include "heapsnap/leaks.hpp"

namespace heapsnap::leaks {

void add_samples(const Heap& heap, std::span<Leak> leaks, Task& task);
void add_allocation_stacks(const Snapshot& last, std::span<Leak> leaks, Task& task);

}  // namespace heapsnap::leaks

#pragma once

#include <span>

#include "analysis/heap/heap.hpp"
#include "heapsnap/leaks.hpp"

namespace heapsnap::leaks {

/// Fills Leak::samples from the last snapshot.
void add_samples(const Heap& heap, std::span<Leak> leaks, Task& task);

}  // namespace heapsnap::leaks

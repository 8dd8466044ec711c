#include "leaks/explain/examples.hpp"

#include <cstddef>
#include <cstdint>

#include "analysis/values/value_tree.hpp"
#include "heapsnap/timeline.hpp"

namespace heapsnap::leaks {

void add_samples(const Heap& heap, std::span<Leak> leaks, Task& task) {
  constexpr std::size_t kMostSamples = 3;
  ObjectReader reader(heap, task);
  for (Leak& leak : leaks) {
    for (const std::uint64_t id : leak.example_ids) {
      // Some producers repeat ids.
      const std::span<const NodeIndex> nodes = heap.id_index(task).find(id);
      if (nodes.size() == 1 && leak.samples.size() < kMostSamples)
        leak.samples.push_back(sample_text(reader, nodes.front()));
    }
  }
}

void add_allocation_stacks(const Snapshot& last, std::span<Leak> leaks, Task& task) {
  if (leaks.empty() || last.graph().trace_nodes.empty()) return;
  const Timeline timeline(last);
  for (Leak& leak : leaks) {
    for (const std::uint64_t id : leak.example_ids) {
      for (const NodeIndex node : last.heap().id_index(task).find(id)) {
        if (leak.allocation_stack.empty()) leak.allocation_stack = timeline.allocation_stack(node);
      }
    }
  }
}

}  // namespace heapsnap::leaks

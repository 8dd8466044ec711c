#include "analysis/query/pinned_strings.hpp"
#include "analysis/values/primitives.hpp"
#include "waste/finders.hpp"

namespace heapsnap {

void find_sliced_strings(const Heap& heap, Task& task, WasteLedger& ledger) {
  static constexpr Remedy kCopySlices{
      WasteKind::sliced_strings,
      "Each piece keeps the whole string that it was cut from: copy it, with structuredClone()."};
  // Where the file has no lengths. V8 slices from 13 characters up, and most slices are short.
  constexpr std::uint64_t kUsualSliceLength = 64;
  // They may be longer, though, as the lines of a text that was split are.
  constexpr std::uint64_t kAmpleSliceLength = 1000;
  const Graph& graph = heap.graph();
  for (const auto& [parent, slices, used_length] : find_pinned_strings(graph, task)) {
    if (!ledger.is_free(parent)) continue;
    const std::uint64_t copies_size =
        used_length.value_or(kUsualSliceLength * slices.size()) * (is_two_byte(graph, parent) + 1U);
    const std::uint64_t least = used_length ? 2 * copies_size : kAmpleSliceLength * slices.size();
    if (size_with_data(graph, parent) <= least) continue;
    const std::uint64_t size = ledger.take_string(parent);
    const NodeIndex slice = heap.path_tree(task).parent(parent);
    if (size > copies_size)
      ledger.record(kCopySlices, used_length.has_value(), slice, size - copies_size);
  }
}

}  // namespace heapsnap

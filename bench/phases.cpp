// Each phase from open to summary, on its own.
#include "analysis/figures/class_tree.hpp"
#include "analysis/figures/distances.hpp"
#include "analysis/figures/dominators.hpp"
#include "analysis/figures/essential_edges.hpp"
#include "analysis/figures/retained_sizes.hpp"
#include "analysis/figures/shallow_sizes.hpp"
#include "analysis/figures/statistics.hpp"
#include "analysis/heap/heap.hpp"
#include "heapsnap/load.hpp"
#include "workload.hpp"

namespace heapsnap::bench {
namespace {

// What the phase needs from earlier ones is ready before the clock starts.
template <class Phase>
void measure_phase(benchmark::State& state, const Phase& phase) {
  const Heap& heap = workload().heap();
  Task task(heap.options());
  heap.analyse(task);
  measure(state, [&] { return phase(heap, task); });
}

void reading(benchmark::State& state) {
  measure(state, [] { return load(workload_path()); });
  state.SetBytesProcessed(state.iterations() *
                          static_cast<std::int64_t>(std::filesystem::file_size(workload_path())));
}
HEAPSNAP_BENCHMARK(reading);

void weak_map_pairs(benchmark::State& state) {
  measure_phase(state,
                [](const Heap& heap, Task& task) { return WeakMapPairs(heap.graph(), task); });
}
HEAPSNAP_BENCHMARK(weak_map_pairs);

void spanning_tree(benchmark::State& state) {
  measure_phase(state, [](const Heap& heap, Task& task) {
    return span_essential_edges(heap.graph(), heap.weak_map_pairs(task), task);
  });
}
HEAPSNAP_BENCHMARK(spanning_tree);

// Includes the spanning tree.
void dominators(benchmark::State& state) {
  measure_phase(state, [](const Heap& heap, Task& task) {
    return compute_dominators(heap.graph(), heap.weak_map_pairs(task), task);
  });
}
HEAPSNAP_BENCHMARK(dominators);

void dominator_tree(benchmark::State& state) {
  measure_phase(state, [](const Heap& heap, Task& task) {
    return lay_out_dominator_tree(heap.dominators(task), heap.graph().root, task);
  });
}
HEAPSNAP_BENCHMARK(dominator_tree);

void retained_sizes(benchmark::State& state) {
  measure_phase(state, [](const Heap& heap, Task& task) {
    return compute_retained_sizes(heap.shallow_sizes(task), heap.graph().total_self_size,
                                  heap.dominators(task), heap.graph().root, task);
  });
}
HEAPSNAP_BENCHMARK(retained_sizes);

void retained_by_class(benchmark::State& state) {
  measure_phase(state, [](const Heap& heap, Task& task) {
    return sum_retained_by_class({heap.graph(), heap.classes(task), heap.shallow_sizes(task)},
                                 heap.dominators(task), task);
  });
}
HEAPSNAP_BENCHMARK(retained_by_class);

void shallow_sizes(benchmark::State& state) {
  measure_phase(state, [](const Heap& heap, Task& task) {
    return compute_shallow_sizes(heap.graph(), task);
  });
}
HEAPSNAP_BENCHMARK(shallow_sizes);

void distances(benchmark::State& state) {
  measure_phase(state, [](const Heap& heap, Task& task) {
    return compute_distances(heap.graph(), heap.weak_map_pairs(task), task);
  });
}
HEAPSNAP_BENCHMARK(distances);

void classes(benchmark::State& state) {
  measure_phase(state, [](const Heap& heap, Task& task) { return classify(heap.graph(), task); });
}
HEAPSNAP_BENCHMARK(classes);

void statistics(benchmark::State& state) {
  measure_phase(state, [](const Heap& heap, Task& task) {
    return compute_statistics(heap.graph(), heap.shallow_sizes(task), task);
  });
}
HEAPSNAP_BENCHMARK(statistics);

void open_to_summary(benchmark::State& state) {
  measure(state, [] { return load(workload_path()).summary(); });
}
HEAPSNAP_BENCHMARK(open_to_summary);

}  // namespace
}  // namespace heapsnap::bench

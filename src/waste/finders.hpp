// Each of these looks for some kinds of waste among the nodes that are still free in the ledger.
#pragma once

#include <span>
#include <string>

#include "analysis/heap/heap.hpp"
#include "waste/ledger.hpp"

namespace heapsnap {

struct ScriptText {
  NodeIndex node;
  NodeIndex source;
  std::string name;
};

void find_unused_captures(const Heap& heap, Task& task, WasteLedger& ledger);
void find_duplicate_packages(const Heap& heap, Task& task, WasteLedger& ledger,
                             std::span<const ScriptText> scripts);
void find_source_text(const Graph& graph, WasteLedger& ledger, std::span<const ScriptText> scripts);
void find_sliced_strings(const Heap& heap, Task& task, WasteLedger& ledger);
/// Sparse arrays and dictionary objects.
void find_oversized_stores(const Heap& heap, Task& task, WasteLedger& ledger);
void find_empty_collections(const Heap& heap, Task& task, WasteLedger& ledger);

}  // namespace heapsnap

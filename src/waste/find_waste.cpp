#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "analysis/figures/modules.hpp"
#include "analysis/paths/tree_paths.hpp"
#include "analysis/values/primitives.hpp"
#include "engines/script_urls.hpp"
#include "engines/v8_names.hpp"
#include "heapsnap/snapshot.hpp"
#include "heapsnap/values.hpp"
#include "heapsnap/waste.hpp"
#include "sources/loaded_scripts.hpp"
#include "sources/ownership.hpp"
#include "waste/duplicates.hpp"
#include "waste/finders.hpp"

namespace heapsnap {
namespace {

// The runtime's own are left out.
std::vector<ScriptText> list_scripts(const Graph& graph, Task& task, const WasteLedger& ledger) {
  std::vector<ScriptText> scripts;
  for (const NodeIndex node : graph.nodes()) {
    task.poll(raw(node));
    if (graph.node_types[node] != NodeType::code || !ledger.is_free(node)) continue;
    const NodeIndex source = script_text(graph, node);
    if (source == kNoNode) continue;
    std::string name = script_name(graph, node);
    if (!is_runtime_script(name)) scripts.push_back({node, source, std::move(name)});
  }
  return scripts;
}

// Where kinds overlap, the first has the bytes: what would go altogether, then what is plain from
// sizes alone, and last what only looks like waste.
std::pair<std::vector<WasteRow>, Ownership> find_rows_and_owners(const Heap& heap, Task& task) {
  Ownership ownership;
  std::optional<Duplicates> duplicates;
  std::optional<WasteLedger> ledger;
  task.together({[&] { duplicates.emplace(heap, task); },
                 [&] {
                   ledger.emplace(heap, task);
                   task.begin("finding waste");
                   find_unused_captures(heap, task, *ledger);
                   const auto scripts = list_scripts(heap.graph(), task, *ledger);
                   find_duplicate_packages(heap, task, *ledger, scripts);
                   find_source_text(heap.graph(), *ledger, scripts);
                   find_sliced_strings(heap, task, *ledger);
                   find_oversized_stores(heap, task, *ledger);
                 },
                 [&] { ownership = find_ownership(heap, OwnerGrouping::file, task); }});
  duplicates->record(Duplicates::Kind::equal_objects, *ledger);
  duplicates->record(Duplicates::Kind::strings, *ledger);
  find_empty_collections(heap, task, *ledger);
  duplicates->record(Duplicates::Kind::similar_objects, *ledger);
  return {std::move(*ledger).rows(), std::move(ownership)};
}

std::vector<std::string> list_blind_spots(const Graph& graph) {
  const bool is_from_v8 = std::ranges::any_of(graph.nodes(), [&](NodeIndex node) {
    return graph.node_types[node] != NodeType::string && graph.name(node) == v8::kMap;
  });
  if (!is_from_v8) {
    return {
        "Only duplicate strings were looked for. The other kinds need what only V8 writes, and "
        "unused captures need the scopes that only Chromium writes."};
  }
  std::vector<std::string> notes;
  if (graph.scopes.empty()) {
    notes.emplace_back(
        "Unused captures were not looked for: this file has no scopes, which only Chromium "
        "writes.");
  }
  if (!has_number_values(graph)) {
    notes.emplace_back(
        "This file has no numbers, so objects that are mostly numbers were not compared. " +
        std::string(kHowToRecordNumbers));
  }
  return notes;
}

}  // namespace

std::string_view to_string(WasteKind kind) {
  constexpr std::array<std::string_view, 9> kNames{
      "duplicate strings", "sliced strings",     "duplicate objects",
      "empty collections", "sparse arrays",      "dictionary objects",
      "unused captures",   "duplicate packages", "source text"};
  return kNames.at(raw(kind));
}

Waste find_waste(const Snapshot& snapshot, const WasteOptions& options) {
  const Heap& heap = snapshot.heap();
  Task task(heap.options());
  auto [rows, ownership] = find_rows_and_owners(heap, task);
  Waste waste{heap.graph().total_self_size, 0, std::move(rows), list_blind_spots(heap.graph())};
  for (const WasteRow& row : waste.rows) waste.wasted_size += row.size;
  std::erase_if(waste.rows, [&](const WasteRow& row) { return row.size < options.min_size; });
  waste.rows.resize(std::min(waste.rows.size(), options.limit));
  TreePaths paths(heap, task, heap.path_tree(task));
  for (WasteRow& row : waste.rows) {
    task.poll();
    // A script is held by the engine, on a path that says nothing.
    const bool is_code =
        row.kind == WasteKind::source_text || row.kind == WasteKind::duplicate_packages;
    if (is_code) {
      row.path = row.name;
      row.owner = row.name = heap.modules(task).short_name(row.name);
    } else {
      row.path = paths.text(row.index, true);
      row.owner = ownership.of(row.index).name;
    }
  }
  return waste;
}

}  // namespace heapsnap

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/figures/modules.hpp"
#include "analysis/values/primitives.hpp"
#include "engines/module_names.hpp"
#include "engines/script_urls.hpp"
#include "waste/finders.hpp"

namespace heapsnap {
namespace {

struct PackageCopy {
  std::uint64_t source_size = 0;
  /// Each file's path within it, the start of its text, and its size.
  std::set<std::tuple<std::string, StringIndex, std::uint64_t>> files;
  /// Its scripts, functions, scopes and exports.
  std::vector<NodeIndex> parts;
  bool is_same_as_kept = false;
};

using PackageCopies = std::map<std::string, PackageCopy>;  // by folder

// Of each package's copies, all but the one with most code.
PackageCopies find_spare_copies(const Graph& graph, std::span<const ScriptText> scripts) {
  std::map<std::string, PackageCopies> packages;
  for (const ScriptText& script : scripts) {
    const std::string path = script_path(script.name);
    const std::string folder(package_folder(path));
    if (folder.empty()) continue;
    const std::uint64_t size = size_with_data(graph, script.source);
    PackageCopy& copy = packages[std::string(package_of(path))][folder];
    copy.source_size += size;
    copy.files.emplace(path.substr(folder.size()), graph.node_names[script.source], size);
    copy.parts.push_back(script.node);
  }
  PackageCopies spare;
  for (auto& [name, copies] : packages) {
    const auto kept = copies.extract(std::ranges::max_element(copies, {}, [](const auto& entry) {
      return std::pair(entry.second.source_size, -static_cast<std::ptrdiff_t>(entry.first.size()));
    }));
    for (auto& [folder, copy] : copies)
      copy.is_same_as_kept = std::ranges::includes(kept.mapped().files, copy.files);
    spare.merge(copies);
  }
  return spare;
}

void add_runtime_parts(const Heap& heap, Task& task, PackageCopies& copies) {
  const Graph& graph = heap.graph();
  std::unordered_map<NodeIndex, PackageCopy*> by_script;
  for (auto& [folder, copy] : copies) {
    for (const NodeIndex script : copy.parts) by_script[script] = &copy;
  }
  for (const NodeIndex node : graph.nodes()) {
    task.poll(raw(node));
    const NodeType type = graph.node_types[node];
    if (type != NodeType::closure && type != NodeType::code) continue;
    const auto found = by_script.find(script_of(graph, node));
    if (found != by_script.end()) found->second->parts.push_back(node);
  }
  for (const auto& [node, root] : heap.modules(task).roots()) {
    const auto found = copies.find(std::string(package_folder(script_path(root.file->name))));
    if (found == copies.end()) continue;
    found->second.parts.push_back(node);
    const NodeIndex exported = root.kind == ModuleRoot::Kind::commonjs
                                   ? graph.follow(node, EdgeType::property, nodejs::kExports)
                                   : kNoNode;
    // A function that it exports is a part already, unless it is another package's.
    if (exported != kNoNode && graph.node_types[exported] == NodeType::object)
      found->second.parts.push_back(exported);
  }
}

}  // namespace

void find_duplicate_packages(const Heap& heap, Task& task, WasteLedger& ledger,
                             std::span<const ScriptText> scripts) {
  static constexpr Remedy kDedupe{WasteKind::duplicate_packages,
                                  "The same code is loaded from another folder: run npm dedupe."};
  static constexpr Remedy kAlignVersions{
      WasteKind::duplicate_packages,
      "Another version is loaded too: agree on one, with overrides in package.json if need be."};
  const Graph& graph = heap.graph();
  PackageCopies copies = find_spare_copies(graph, scripts);
  if (copies.empty()) return;
  add_runtime_parts(heap, task, copies);
  NodeSet parts(graph.node_count());
  for (const auto& [folder, copy] : copies) {
    for (const NodeIndex part : copy.parts) parts.insert(part);
  }
  NodeSet others = ledger.find_survivors(
      [&](EdgeIndex edge) { return parts.contains(graph.edge_targets[edge]); });
  // One copy may lead to another, whose bytes are its own.
  parts.for_each([&](NodeIndex part) { others.insert(part); });
  for (const auto& [folder, copy] : copies) {
    for (const NodeIndex part : copy.parts) others.erase(part);
    std::uint64_t size = 0;
    for (const NodeIndex part : copy.parts) size += ledger.take_all_but(others, part);
    ledger.record_named(copy.is_same_as_kept ? kDedupe : kAlignVersions, copy.is_same_as_kept,
                        copy.parts.front(), size, folder);
  }
}

}  // namespace heapsnap

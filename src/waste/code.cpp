// Waste in what a program loads: a package twice, and source text that is not code.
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
#include "engines/v8_names.hpp"
#include "waste/finders.hpp"

namespace heapsnap {
namespace {

struct LoadedScript {
  NodeIndex node;
  NodeIndex source;
  std::string name;
};

// The runtime's own are left out.
std::vector<LoadedScript> list_scripts(const Graph& graph, Task& task, const WasteLedger& ledger) {
  std::vector<LoadedScript> scripts;
  for (const NodeIndex node : graph.nodes()) {
    task.poll(raw(node));
    if (graph.node_types[node] != NodeType::code || !ledger.is_free(node)) continue;
    NodeIndex source = graph.follow(node, EdgeType::internal, v8::kSourceEdge);
    if (source != kNoNode && graph.node_types[source] == NodeType::concatenated_string)
      source = graph.follow(source, EdgeType::internal, "first");
    if (source == kNoNode || graph.node_types[source] != NodeType::string) continue;
    std::string name = script_name(graph, node);
    if (!is_runtime_script(name)) scripts.push_back({node, source, std::move(name)});
  }
  return scripts;
}

// Such as "/app/node_modules/a/node_modules/b". Empty outside a package.
std::string package_folder(std::string_view script) {
  const std::string path = script_path(script);
  const std::string_view package = package_of(path);
  if (package.empty()) return {};
  return path.substr(0, static_cast<std::size_t>(package.data() - path.data()) + package.size());
}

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
PackageCopies find_spare_copies(const Graph& graph, const std::vector<LoadedScript>& scripts) {
  std::map<std::string, PackageCopies> packages;
  for (const LoadedScript& script : scripts) {
    const std::string folder = package_folder(script.name);
    if (folder.empty()) continue;
    const std::string path = script_path(script.name);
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
    const auto found = copies.find(package_folder(root.file->name));
    if (found == copies.end()) continue;
    found->second.parts.push_back(node);
    const NodeIndex exported = root.kind == ModuleRoot::Kind::commonjs
                                   ? graph.follow(node, EdgeType::property, "exports")
                                   : kNoNode;
    // A function that it exports is a part already, unless it is another package's.
    if (exported != kNoNode && graph.node_types[exported] == NodeType::object)
      found->second.parts.push_back(exported);
  }
}

// V8 gives a script a slot for each function in its text, compiled or not.
std::uint64_t count_functions(const Graph& graph, NodeIndex script) {
  std::uint64_t slots = 1;
  for (const EdgeIndex edge : graph.edges(script)) {
    const NodeIndex list = graph.edge_targets[edge];
    if (graph.node_types[list] != NodeType::string && graph.name(list).ends_with("WeakFixedArray"))
      slots = std::max<std::uint64_t>(slots, graph.self_sizes[list] / sizeof(std::uint64_t));
  }
  return slots;
}

NodeIndex inline_source_map(const Graph& graph, NodeIndex script) {
  for (const EdgeIndex edge : graph.edges(script)) {
    const NodeIndex url = graph.edge_targets[edge];
    const std::string_view role = graph.edge_text(edge);
    if (graph.node_types[url] == NodeType::string && graph.name(url).starts_with("data:") &&
        role != "name" && role != v8::kSourceEdge) {
      return url;
    }
  }
  return kNoNode;
}

}  // namespace

void find_duplicate_packages(const Heap& heap, Task& task, WasteLedger& ledger) {
  static constexpr Remedy kDedupe{WasteKind::duplicate_packages,
                                  "The same code is loaded from another folder: run npm dedupe."};
  static constexpr Remedy kAlignVersions{
      WasteKind::duplicate_packages,
      "Another version is loaded too: agree on one, with overrides in package.json if need be."};
  const Graph& graph = heap.graph();
  PackageCopies copies = find_spare_copies(graph, list_scripts(graph, task, ledger));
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

void find_source_text(const Heap& heap, Task& task, WasteLedger& ledger) {
  static constexpr Remedy kMoveMap{WasteKind::source_text,
                                   "Its source map is inline: write that to a file of its own."};
  static constexpr Remedy kStripText{
      WasteKind::source_text,
      "It has much text for few functions: strip its comments, and move its data to a JSON file."};
  static constexpr Remedy kEscapeText{
      WasteKind::source_text,
      "A character beyond Latin-1 doubles the size of all its text: write those as \\u escapes."};
  // Ordinary code has a function in every few hundred characters.
  constexpr std::uint64_t kAmpleFunctionLength = 1000;
  constexpr std::uint64_t kShortestPaddedText = 16'000;
  constexpr std::uint64_t kPaddingRatio = 4;

  const Graph& graph = heap.graph();
  for (const LoadedScript& script : list_scripts(graph, task, ledger)) {
    if (!ledger.is_free(script.source)) continue;
    const std::uint64_t width = is_two_byte(graph, script.source) ? 2 : 1;
    const std::uint64_t length = size_with_data(graph, script.source) / width;
    const NodeIndex map = inline_source_map(graph, script.node);
    const std::uint64_t map_length = map == kNoNode ? 0 : std::min(length, graph.self_sizes[map]);
    const std::uint64_t rest = length - map_length;
    const std::uint64_t ample = kAmpleFunctionLength * count_functions(graph, script.node);
    const bool is_padded = rest >= std::max(kShortestPaddedText, kPaddingRatio * ample);
    if (map == kNoNode && !is_padded && width == 1) continue;

    ledger.take_string(script.source);
    const auto record = [&](const Remedy& remedy, bool certain, std::uint64_t size) {
      if (size == 0) return;
      ledger.record_named(remedy, certain, script.node, size,
                          script.name.empty() ? "(unnamed scripts)" : script.name);
    };
    record(kMoveMap, true, map_length * width + ledger.take(map));
    record(kStripText, false, is_padded ? (rest - ample) * width : 0);
    record(kEscapeText, true, (is_padded ? ample : rest) * (width - 1));
  }
}

}  // namespace heapsnap

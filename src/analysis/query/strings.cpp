#include "analysis/query/strings.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "analysis/paths/path_text.hpp"
#include "base/text.hpp"
#include "engines/v8_names.hpp"

namespace heapsnap {
namespace {

constexpr std::size_t kHoldersShown = 3;
constexpr std::uint64_t kSmallestPinnedString = 1024;

// Newer browsers give a string attributes, each a number node that has its value as a string.
std::optional<std::string_view> attribute(const Graph& graph, NodeIndex string,
                                          std::string_view name, std::string_view type) {
  const NodeIndex number = graph.follow(string, EdgeType::internal, name);
  if (number == kNoNode || graph.node_types[number] != NodeType::number ||
      graph.name(number) != type) {
    return std::nullopt;
  }
  const NodeIndex value = graph.follow(number, EdgeType::internal, v8::kValueEdge);
  return value == kNoNode ? std::nullopt : std::optional(graph.name(value));
}

// What tells cut strings apart; empty for a string that does not say that it was cut.
std::string truncation(const Graph& graph, NodeIndex string) {
  if (attribute(graph, string, "truncated", "bool") != "true") return {};
  return std::string(attribute(graph, string, "length", "int").value_or("")) + "/" +
         std::string(attribute(graph, string, "hash", "int").value_or(""));
}

// A concatenation with an empty half was flattened, and its text is the other half's.
bool is_flattened(const Graph& graph, const DisplayNames& names, NodeIndex rope) {
  return std::ranges::any_of(graph.edges(rope), [&](EdgeIndex edge) {
    const std::string_view part = graph.edge_text(edge);
    return graph.edge_types[edge] == EdgeType::internal && (part == "first" || part == "second") &&
           names.is_empty(graph.edge_targets[edge]);
  });
}

std::string holder_text(const Heap& heap, Task& task, NodeIndex node) {
  const Graph& graph = heap.graph();
  const PathTree& tree = heap.path_tree(task);
  if (!tree.reaches(node) || node == graph.root) return "(unreachable)";
  const EdgeIndex edge = tree.edge(node);
  if (graph.edge_types[edge] == EdgeType::context) return "variable " + graph.edge_name(edge);
  NodeIndex holder = tree.parent(node);
  for (int step = 0; step < 4 && holder != graph.root && is_plumbing(graph, holder); ++step) {
    holder = tree.parent(holder);
  }
  const bool is_named = holder == tree.parent(node) && !is_positional(graph, edge);
  return heap.classes(task).key(holder).name() + (is_named ? "." + graph.edge_name(edge) : "[]");
}

std::vector<StringHolder> commonest_holders(const Heap& heap, Task& task,
                                            std::span<const NodeIndex> nodes) {
  std::map<std::string, std::uint64_t> counts;
  for (const NodeIndex node : nodes) ++counts[holder_text(heap, task, node)];
  std::vector<StringHolder> holders;
  holders.reserve(counts.size());
  for (const auto& [holder, count] : counts) holders.push_back({holder, count});
  std::ranges::stable_sort(holders, std::greater{}, &StringHolder::count);
  holders.resize(std::min(holders.size(), kHoldersShown));
  return holders;
}

// Where the file gives lengths, slices that use half of the string are no waste.
bool is_mostly_used(const Graph& graph, NodeIndex string, std::span<const NodeIndex> slices) {
  const auto length = [&](NodeIndex node) {
    return leading_integer(attribute(graph, node, "length", "int").value_or("")).value_or(0);
  };
  double used = 0;
  for (const NodeIndex slice : slices) used += static_cast<double>(length(slice));
  return used > 0 && 2 * used >= static_cast<double>(length(string));
}

std::vector<SlicedString> find_pinned_strings(const Heap& heap, Task& task) {
  const Graph& graph = heap.graph();
  const SizeColumn& sizes = heap.shallow_sizes(task);
  std::map<NodeIndex, std::vector<NodeIndex>> slices_by_parent;
  for (const NodeIndex node : graph.nodes()) {
    if (graph.node_types[node] != NodeType::sliced_string) continue;
    const NodeIndex parent = graph.follow(node, EdgeType::internal, "parent");
    if (parent != kNoNode && sizes[parent] >= kSmallestPinnedString)
      slices_by_parent[parent].push_back(node);
  }
  std::vector<SlicedString> pinned;
  for (const auto& [parent, slices] : slices_by_parent) {
    const bool has_other_holder =
        std::ranges::any_of(heap.retainer_index(task)[parent], [&](EdgeIndex edge) {
          // V8's tables of strings are listed as roots, but keep nothing alive.
          const NodeIndex source = graph.source(edge);
          return graph.node_types[source] != NodeType::sliced_string &&
                 !(graph.node_types[source] == NodeType::synthetic &&
                   graph.name(source).ends_with(" strings)"));
        });
    if (has_other_holder || is_mostly_used(graph, parent, slices)) continue;
    pinned.push_back({std::string(graph.name(parent)), graph.node_ids[parent], sizes[parent],
                      slices.size(), commonest_holders(heap, task, slices)});
  }
  std::ranges::stable_sort(pinned, std::greater{}, &SlicedString::size);
  return pinned;
}

}  // namespace

std::vector<StringCopies> find_string_copies(const Heap& heap, Task& task) {
  const Graph& graph = heap.graph();
  const DisplayNames& names = heap.display_names(task);
  const SizeColumn& sizes = heap.shallow_sizes(task);
  const auto exact_name = [&](NodeIndex node) {
    return names.is_composed(node) ? names[node]
                                   : std::string(graph.strings.exact(graph.node_names[node]));
  };

  // Most strings are unique, so compare hashes first, and keep the texts of only the rest.
  std::vector<std::pair<std::size_t, NodeIndex>> hashes;
  for (const NodeIndex node : graph.nodes()) {
    task.poll(raw(node));
    const NodeType type = graph.node_types[node];
    const bool is_candidate = type == NodeType::string || (type == NodeType::concatenated_string &&
                                                           !is_flattened(graph, names, node));
    if (is_candidate && sizes[node] != 0)
      hashes.emplace_back(std::hash<std::string>{}(exact_name(node)), node);
  }
  std::ranges::sort(hashes);

  std::vector<StringCopies> result;
  for (std::size_t first = 0, end = 0; first < hashes.size(); first = end) {
    task.poll(first);
    while (end < hashes.size() && hashes[end].first == hashes[first].first) ++end;
    if (end - first == 1) continue;
    std::map<std::pair<std::string, std::string>, std::vector<NodeIndex>> groups;
    for (const auto& [hash, node] : std::span(hashes).subspan(first, end - first)) {
      groups[{exact_name(node), truncation(graph, node)}].push_back(node);
    }
    for (auto& [key, nodes] : groups) {
      const auto& [text, cut] = key;
      // V8 cuts at 1024 characters or bytes, by version. A hash vouches for what lies beyond.
      const bool certain = cut.empty() ? text.size() < v8::kLongestString - 3 : !cut.ends_with('/');
      if (nodes.size() > 1) result.push_back({valid_utf8(text), certain, std::move(nodes)});
    }
  }
  std::ranges::sort(result, {}, [](const StringCopies& copies) { return copies.nodes.front(); });
  return result;
}

StringWaste find_string_waste(const Heap& heap, Task& task) {
  const SizeColumn& sizes = heap.shallow_sizes(task);
  StringWaste waste{{}, find_pinned_strings(heap, task)};
  for (StringCopies& copies : find_string_copies(heap, task)) {
    std::uint64_t total = 0;
    std::uint64_t largest = 0;
    for (const NodeIndex node : copies.nodes) {
      total += sizes[node];
      largest = std::max(largest, sizes[node]);
    }
    waste.duplicates.push_back({std::move(copies.text), heap.graph().node_ids[copies.nodes.front()],
                                copies.nodes.size(), total - largest, copies.certain,
                                commonest_holders(heap, task, copies.nodes)});
  }
  std::ranges::stable_sort(waste.duplicates, std::greater{}, &DuplicateString::wasted_size);
  return waste;
}

}  // namespace heapsnap

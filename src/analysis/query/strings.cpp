#include "analysis/query/strings.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

#include "analysis/paths/path_text.hpp"
#include "analysis/values/primitives.hpp"
#include "base/numbering.hpp"
#include "base/text.hpp"
#include "engines/v8_names.hpp"
#include "graph/bit_set.hpp"

namespace heapsnap {
namespace {

constexpr std::size_t kHoldersShown = 3;
constexpr std::size_t kTellingBytes = 48;
constexpr std::uint64_t kSmallestPinnedString = 1024;

struct ShownHalves {
  std::pair<NodeIndex, NodeIndex> nodes;

  bool operator==(const ShownHalves&) const = default;
};

std::uint64_t hash_of(const ShownHalves& halves) {
  return hash_of_parts({raw(halves.nodes.first), raw(halves.nodes.second)});
}

// Calls `compute` once for all the concatenations whose names have the same parts, as have nearly
// all the links of a long string that was built by appending.
template <class Compute>
auto once_for_each_name(const Heap& heap, Task& task, Compute compute) {
  return [&graph = heap.graph(), &names = heap.display_names(task), compute,
          seen = Numbering<ShownHalves>(),
          known = std::vector<std::invoke_result_t<Compute, NodeIndex>>()](
             NodeIndex node) mutable -> std::invoke_result_t<Compute, NodeIndex> {
    if (graph.node_types[node] != NodeType::concatenated_string) return compute(node);
    const std::uint32_t number = seen.number({names.halves(node)});
    if (number == known.size()) known.push_back(compute(node));
    return known[number];
  };
}

// Sorted, and without the nodes whose hash is unique.
template <class Hash>
std::vector<std::pair<std::size_t, NodeIndex>> repeated_hashes(const Heap& heap, Task& task,
                                                               const NodeSet& nodes, Hash hash) {
  std::vector<std::pair<std::size_t, NodeIndex>> hashes;
  auto hash_of_node = once_for_each_name(heap, task, hash);
  nodes.for_each([&](NodeIndex node) {
    task.poll(hashes.size());
    hashes.emplace_back(hash_of_node(node), node);
  });
  std::ranges::sort(hashes);
  std::vector<std::pair<std::size_t, NodeIndex>> repeated;
  for (std::size_t at = 0; at < hashes.size(); ++at) {
    const auto is_equal = [&](std::size_t other) {
      return other < hashes.size() && hashes[other].first == hashes[at].first;
    };
    if (is_equal(at - 1) || is_equal(at + 1)) repeated.push_back(hashes[at]);
  }
  return repeated;
}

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

std::optional<std::uint64_t> length_of(const Graph& graph, NodeIndex string) {
  const std::optional<std::int64_t> length = integer_attribute(graph, string, "length");
  if (!length) return std::nullopt;
  return static_cast<std::uint64_t>(std::clamp<std::int64_t>(*length, 0, INT32_MAX));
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
bool is_mostly_used(const Graph& graph, const PinnedString& pinned) {
  return pinned.used_length.value_or(0) != 0 &&
         2 * *pinned.used_length >= length_of(graph, pinned.parent).value_or(0);
}

}  // namespace

std::vector<PinnedString> find_pinned_strings(const Graph& graph, Task& task) {
  std::map<NodeIndex, std::vector<NodeIndex>> slices_by_parent;
  NodeSet parents(graph.node_count());
  for (const NodeIndex node : graph.nodes()) {
    if (graph.node_types[node] != NodeType::sliced_string) continue;
    const NodeIndex parent = graph.follow(node, EdgeType::internal, "parent");
    if (parent == kNoNode || size_with_data(graph, parent) < kSmallestPinnedString) continue;
    slices_by_parent[parent].push_back(node);
    parents.insert(parent);
  }
  if (slices_by_parent.empty()) return {};
  for (const NodeIndex node : graph.nodes()) {
    task.poll(raw(node));
    const NodeType type = graph.node_types[node];
    // V8's tables of strings are listed as roots, but keep nothing alive.
    if (type == NodeType::sliced_string ||
        (type == NodeType::synthetic && graph.name(node).ends_with(" strings)"))) {
      continue;
    }
    for (const EdgeIndex edge : graph.edges(node)) {
      if (graph.edge_types[edge] != EdgeType::weak) parents.erase(graph.edge_targets[edge]);
    }
  }
  std::vector<PinnedString> result;
  for (auto& [parent, slices] : slices_by_parent) {
    if (!parents.contains(parent)) continue;
    PinnedString pinned{parent, std::move(slices), std::nullopt};
    for (const NodeIndex slice : pinned.slices) {
      if (const std::optional<std::uint64_t> length = length_of(graph, slice))
        pinned.used_length = pinned.used_length.value_or(0) + *length;
    }
    if (!is_mostly_used(graph, pinned)) result.push_back(std::move(pinned));
  }
  return result;
}

std::vector<StringCopies> find_string_copies(const Heap& heap, Task& task) {
  const Graph& graph = heap.graph();
  const DisplayNames& names = heap.display_names(task);
  const SizeColumn& sizes = heap.shallow_sizes(task);
  const auto exact_name = [&](NodeIndex node) {
    return names.is_composed(node) ? names[node]
                                   : std::string(graph.strings.exact(graph.node_names[node]));
  };

  NodeSet candidates(graph.node_count());
  for (const NodeIndex node : graph.nodes()) {
    task.poll(raw(node));
    const NodeType type = graph.node_types[node];
    const bool is_candidate = type == NodeType::string || (type == NodeType::concatenated_string &&
                                                           !is_flattened(graph, names, node));
    candidates.insert_if(node, is_candidate && sizes[node] != 0);
  }
  // Most strings are unique, so compare their starts' hashes, then their own, and only then texts.
  const std::hash<std::string> hash_text;
  auto hashes = repeated_hashes(heap, task, candidates, [&](NodeIndex node) {
    return hash_text(names.start_of(node, kTellingBytes));
  });
  candidates.clear();
  for (const auto& [hash, node] : hashes) candidates.insert(node);
  hashes = repeated_hashes(heap, task, candidates,
                           [&](NodeIndex node) { return hash_text(exact_name(node)); });

  std::vector<StringCopies> result;
  for (std::size_t first = 0, end = 0; first < hashes.size(); first = end) {
    task.poll(first);
    while (end < hashes.size() && hashes[end].first == hashes[first].first) ++end;
    // By text, and then by what tells cut strings apart.
    std::map<std::string, std::map<std::string, std::vector<NodeIndex>>> groups;
    auto group_of =
        once_for_each_name(heap, task, [&](NodeIndex node) { return &groups[exact_name(node)]; });
    for (const auto& [hash, node] : std::span(hashes).subspan(first, end - first))
      (*group_of(node))[truncation(graph, node)].push_back(node);
    for (auto& [text, by_cut] : groups) {
      for (auto& [cut, nodes] : by_cut) {
        // V8 cuts at 1024 characters or bytes, by version.
        const bool certain = cut.empty() ? text.size() < v8::kLongestString - 3
                                         : content_hash(graph, nodes.front()).has_value();
        if (nodes.size() > 1) result.push_back({valid_utf8(text), certain, std::move(nodes)});
      }
    }
  }
  std::ranges::sort(result, {}, [](const StringCopies& copies) { return copies.nodes.front(); });
  return result;
}

StringWaste find_string_waste(const Heap& heap, Task& task) {
  const SizeColumn& sizes = heap.shallow_sizes(task);
  const Graph& graph = heap.graph();
  StringWaste waste;
  for (const PinnedString& pinned : find_pinned_strings(graph, task)) {
    waste.sliced.push_back({std::string(graph.name(pinned.parent)), graph.node_ids[pinned.parent],
                            sizes[pinned.parent], pinned.slices.size(),
                            commonest_holders(heap, task, pinned.slices)});
  }
  std::ranges::stable_sort(waste.sliced, std::greater{}, &SlicedString::size);
  auto is_placeholder = once_for_each_name(
      heap, task, [&](NodeIndex node) { return shows_placeholder(heap, task, node); });
  for (StringCopies& copies : find_string_copies(heap, task)) {
    std::erase_if(copies.nodes, std::ref(is_placeholder));
    if (copies.nodes.size() < 2) continue;
    std::uint64_t total = 0;
    std::uint64_t largest = 0;
    for (const NodeIndex node : copies.nodes) {
      total += sizes[node];
      largest = std::max(largest, sizes[node]);
    }
    waste.duplicates.push_back({std::move(copies.text), graph.node_ids[copies.nodes.front()],
                                copies.nodes.size(), total - largest, copies.certain,
                                commonest_holders(heap, task, copies.nodes)});
  }
  std::ranges::stable_sort(waste.duplicates, std::greater{}, &DuplicateString::wasted_size);
  return waste;
}

}  // namespace heapsnap

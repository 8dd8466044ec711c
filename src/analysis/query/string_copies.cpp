#include "analysis/query/string_copies.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

#include "analysis/values/primitives.hpp"
#include "base/numbering.hpp"
#include "base/text.hpp"
#include "engines/v8_names.hpp"
#include "graph/bit_set.hpp"

namespace heapsnap {
namespace {

constexpr std::size_t kTellingBytes = 48;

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
template <class Hasher>
std::vector<std::pair<std::size_t, NodeIndex>> repeated_hashes(const Heap& heap, Task& task,
                                                               const NodeSet& nodes, Hasher hash) {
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

// A concatenation with an empty half was flattened, and its text is the other half's.
bool is_flattened(const Graph& graph, const DisplayNames& names, NodeIndex rope) {
  return std::ranges::any_of(graph.edges(rope), [&](EdgeIndex edge) {
    const std::string_view part = graph.edge_text(edge);
    return graph.edge_types[edge] == EdgeType::internal && (part == "first" || part == "second") &&
           names.is_empty(graph.edge_targets[edge]);
  });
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

  NodeSet candidates(graph.node_count());
  for (const NodeIndex node : graph.nodes()) {
    task.poll(raw(node));
    const NodeType type = graph.node_types[node];
    const bool is_candidate = type == NodeType::string || (type == NodeType::concatenated_string &&
                                                           !is_flattened(graph, names, node));
    candidates.insert_if(node, is_candidate && sizes[node] != 0);
  }
  // Most strings are unique, so compare their starts' hashes, then their own, and only then texts.
  const std::hash<std::string> hasher;
  auto hashes = repeated_hashes(heap, task, candidates, [&](NodeIndex node) {
    return hasher(names.start_of(node, kTellingBytes));
  });
  candidates.clear();
  for (const auto& [hash, node] : hashes) candidates.insert(node);
  hashes = repeated_hashes(heap, task, candidates,
                           [&](NodeIndex node) { return hasher(exact_name(node)); });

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
        const bool certain =
            cut.empty() ? !v8::may_be_cut(text) : content_hash(graph, nodes.front()).has_value();
        if (nodes.size() > 1) result.push_back({valid_utf8(text), certain, std::move(nodes)});
      }
    }
  }
  std::ranges::sort(result, {}, [](const StringCopies& copies) { return copies.nodes.front(); });
  return result;
}

std::vector<StringCopies> find_true_string_copies(const Heap& heap, Task& task) {
  auto is_placeholder = once_for_each_name(
      heap, task, [&](NodeIndex node) { return shows_placeholder(heap, task, node); });
  std::vector<StringCopies> all = find_string_copies(heap, task);
  for (StringCopies& copies : all) std::erase_if(copies.nodes, std::ref(is_placeholder));
  std::erase_if(all, [](const StringCopies& copies) { return copies.nodes.size() < 2; });
  return all;
}

}  // namespace heapsnap

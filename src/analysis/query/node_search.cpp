#include "analysis/query/node_search.hpp"

#include <algorithm>

#include "analysis/query/filters.hpp"
#include "analysis/query/node_order.hpp"
#include "base/text.hpp"
#include "heapsnap/error.hpp"

namespace heapsnap {
namespace {

std::size_t after_character(std::string_view text, std::size_t at) {
  do ++at;
  while (at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0) == 0x80);
  return at;
}

// Only the latest star is ever tried again, so no pattern takes exponential time.
bool matches_wildcards(std::string_view pattern, std::string_view text) {
  std::size_t p = 0;
  std::size_t t = 0;
  std::optional<std::pair<std::size_t, std::size_t>> retry;
  while (t < text.size()) {
    if (p < pattern.size() && pattern[p] == '*') {
      retry = {++p, t};
    } else if (p < pattern.size() && (pattern[p] == '?' || pattern[p] == text[t])) {
      t = pattern[p++] == '?' ? after_character(text, t) : t + 1;
    } else if (retry) {
      p = retry->first;
      t = retry->second = after_character(text, retry->second);
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', p) == std::string_view::npos;
}

std::vector<NodeIndex> instances_of(const Heap& heap, Task& task, const NodeQuery& query) {
  const Classes& classes = heap.classes(task);
  const SizeColumn& sizes = heap.shallow_sizes(task);
  const std::vector<bool> wanted = classes_named(classes, *query.class_name, query.location);
  if (std::ranges::find(wanted, true) == wanted.end()) {
    std::vector<std::string> known(classes.keys.size());
    std::ranges::transform(classes.keys, known.begin(), &ClassKey::name);
    throw NotFoundError(unknown_class_message(*query.class_name, known));
  }
  std::vector<NodeIndex> nodes;
  for (const NodeIndex node : heap.graph().nodes()) {
    if (wanted[raw(classes.of_node[node])] && sizes[node] != 0) nodes.push_back(node);
  }
  return nodes;
}

void keep_names(const Heap& heap, Task& task, std::string_view wanted,
                std::vector<NodeIndex>& nodes) {
  enum Verdict : std::uint8_t { kUntested, kMatches, kDiffers };
  const Graph& graph = heap.graph();
  const DisplayNames& names = heap.display_names(task);
  const std::string pattern = fold_case(wanted);
  Column<StringIndex, Verdict> verdicts(graph.strings.size());
  std::erase_if(nodes, [&](NodeIndex node) {
    task.poll(raw(node));
    if (names.is_composed(node)) return !matches_wildcards(pattern, fold_case(names[node]));
    Verdict& verdict = verdicts[graph.node_names[node]];
    if (verdict == kUntested)
      verdict = matches_wildcards(pattern, fold_case(graph.name(node))) ? kMatches : kDiffers;
    return verdict == kDiffers;
  });
}

bool has_property(const Graph& graph, NodeIndex node, std::string_view name) {
  return std::ranges::any_of(graph.edges(node), [&](EdgeIndex edge) {
    const EdgeType type = graph.edge_types[edge];
    return (type == EdgeType::property || type == EdgeType::context) &&
           graph.edge_text(edge) == name;
  });
}

}  // namespace

std::vector<bool> classes_named(const Classes& classes, std::string_view name,
                                const std::optional<std::optional<Location>>& location) {
  std::vector<bool> wanted(classes.keys.size());
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const ClassKey& key = classes.keys[i];
    wanted[i] = key.exact_name.size() == name.size() && key.name() == name &&
                (!location || *location == key.location);
  }
  return wanted;
}

std::vector<NodeIndex> find_nodes(const Heap& heap, Task& task, const NodeQuery& query) {
  const Graph& graph = heap.graph();
  heap.analyse(task);
  std::vector<NodeIndex> nodes =
      query.class_name ? instances_of(heap, task, query)
                       : std::vector<NodeIndex>(graph.nodes().begin(), graph.nodes().end());
  const SizeColumn& shallow_sizes = heap.shallow_sizes(task);
  const SizeColumn& retained_sizes = heap.retained_sizes(task);
  std::erase_if(nodes, [&](NodeIndex node) {
    return shallow_sizes[node] < query.min_shallow_size ||
           retained_sizes[node] < query.min_retained_size ||
           retained_sizes[node] > query.max_retained_size ||
           (query.property && !has_property(graph, node, *query.property));
  });
  if (query.nodes != NodeFilter{}) {
    const NodeSet passing = apply_filter(heap, task, query.nodes);
    std::erase_if(nodes, [&](NodeIndex node) { return !passing.contains(node); });
  }
  if (query.name) keep_names(heap, task, *query.name, nodes);
  return sort_nodes(heap, task, nodes, query.sort);
}

}  // namespace heapsnap

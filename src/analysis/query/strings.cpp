#include "analysis/query/strings.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <span>
#include <utility>

#include "analysis/paths/path_text.hpp"
#include "analysis/query/pinned_strings.hpp"
#include "analysis/query/string_copies.hpp"

namespace heapsnap {
namespace {

constexpr std::size_t kHoldersShown = 3;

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

}  // namespace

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
  for (StringCopies& copies : find_true_string_copies(heap, task)) {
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

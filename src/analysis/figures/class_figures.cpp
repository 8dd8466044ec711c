#include "analysis/figures/class_figures.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "base/text.hpp"

namespace heapsnap {
namespace {

struct OwnFigures {
  std::uint64_t shallow_size = 0;
  std::uint32_t count = 0;
  Distance distance = std::numeric_limits<Distance>::max();
};

struct RetainedFigure {
  std::uint64_t size = 0;
  std::size_t covered_until = 0;
};

template <class IsCounted>
std::vector<OwnFigures> sum_own_figures(const NodeFigures& heap, Task& task,
                                        const IsCounted& is_counted) {
  const Classes& classes = heap.classes;
  const SizeColumn& sizes = heap.shallow_sizes;
  const NodeColumn<Distance>& distances = heap.distances;
  std::vector<OwnFigures> figures(classes.keys.size());
  for (const NodeIndex node : heap.graph.nodes()) {
    task.poll(raw(node));
    if (!is_counted(node)) continue;
    OwnFigures& row = figures[raw(classes.of_node[node])];
    row = {row.shallow_size + sizes[node], row.count + 1, std::min(row.distance, distances[node])};
  }
  return figures;
}

// An instance below another of its class is already in that one's retained size.
template <class IsCounted>
std::vector<RetainedFigure> sum_retained_sizes(const NodeFigures& heap, Task& task,
                                               const SizeColumn& sizes,
                                               const IsCounted& is_counted) {
  const Classes& classes = heap.classes;
  const DominatorTree& tree = heap.dominator_tree;
  std::vector<RetainedFigure> figures(classes.keys.size());
  for (std::size_t position = 0; position < tree.preorder.size(); ++position) {
    task.poll(position);
    const NodeIndex node = tree.preorder[position];
    RetainedFigure& row = figures[raw(classes.of_node[node])];
    if (position < row.covered_until || !is_counted(node)) continue;
    row = {row.size + sizes[node], position + tree.subtree_counts[node]};
  }
  return figures;
}

// Lower comes first.
std::uint64_t sort_rank(const ClassSummary& row, SortKey key) {
  switch (key) {
    case SortKey::retained_size: return ~row.retained_size;
    case SortKey::shallow_size: return ~row.shallow_size;
    case SortKey::count: return ~row.count;
    case SortKey::distance: return static_cast<std::uint32_t>(row.distance);  // unreachable last
    case SortKey::name:
    case SortKey::id: break;
  }
  return 0;
}

}  // namespace

std::vector<ClassSummary> compute_class_figures(const NodeFigures& heap, Task& task,
                                                const NodeSet* only) {
  const SizeColumn& shallow_sizes = heap.shallow_sizes;
  const auto is_counted = [&](NodeIndex node) {
    return shallow_sizes[node] != 0 && (only == nullptr || only->contains(node));
  };
  std::vector<OwnFigures> own;
  std::vector<RetainedFigure> retained;
  task.together(
      {[&] { retained = sum_retained_sizes(heap, task, heap.retained_sizes, is_counted); },
       [&] { own = sum_own_figures(heap, task, is_counted); }});

  const SizeColumn& native_sizes = heap.graph.native_sizes;
  std::vector<std::uint64_t> native(own.size());
  std::vector<RetainedFigure> retained_native(own.size());
  if (native_sizes.size() != 0) {
    const Classes& classes = heap.classes;
    for (const NodeIndex node : heap.graph.nodes()) {
      if (is_counted(node)) native[raw(classes.of_node[node])] += native_sizes[node];
    }
    retained_native = sum_retained_sizes(heap, task, *heap.retained_native_sizes, is_counted);
  }

  const std::vector<ClassKey>& keys = heap.classes.keys;
  const ScriptNames& scripts = heap.script_names;
  std::vector<ClassSummary> rows;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (own[i].count == 0) continue;
    const std::optional<Location>& location = keys[i].location;
    rows.push_back({keys[i].name(), location,
                    std::string(location ? scripts[location->script_id] : ""), own[i].count,
                    own[i].distance, own[i].shallow_size, retained[i].size, native[i],
                    retained_native[i].size});
  }
  return rows;
}

std::vector<ClassSummary> arrange_rows(std::vector<ClassSummary> rows,
                                       const SummaryOptions& options) {
  const CaselessSearch filter(options.filter);
  std::erase_if(rows, [&](const ClassSummary& row) { return !filter.found_in(row.name); });
  std::ranges::stable_sort(rows, [&](const ClassSummary& a, const ClassSummary& b) {
    return std::forward_as_tuple(sort_rank(a, options.sort), a.name, a.location) <
           std::forward_as_tuple(sort_rank(b, options.sort), b.name, b.location);
  });
  return rows;
}

}  // namespace heapsnap

// Snapshot's methods about who holds a node, and what letting go would free.
#include "analysis/paths/alternative_paths.hpp"
#include "analysis/paths/merged_paths.hpp"
#include "analysis/paths/path_text.hpp"
#include "analysis/release/collection.hpp"
#include "analysis/release/cut_references.hpp"
#include "analysis/release/minimum_cut.hpp"
#include "heapsnap/error.hpp"
#include "heapsnap/snapshot.hpp"

namespace heapsnap {
namespace {

constexpr std::size_t kDefaultMergedPaths = 100;

void require_own(const Snapshot& snapshot, const Node& node) {
  if (&node.snapshot().heap() != &snapshot.heap()) {
    throw UsageError("@" + std::to_string(node.id()) + " is a node of another snapshot");
  }
}

void require_in_range(const Snapshot& snapshot, const std::vector<NodeIndex>& nodes,
                      const std::vector<EdgeIndex>& edges) {
  if (!nodes.empty()) snapshot.node_at(std::ranges::max(nodes));
  if (!edges.empty()) snapshot.reference_at(std::ranges::max(edges));
}

// Calls `use` with the best paths that keep clear of what the options avoid.
template <class Use>
Paths with_path_tree(const Snapshot& snapshot, Task& task, const PathOptions& options,
                     const Use& use) {
  const Heap& heap = snapshot.heap();
  if (options.avoid_nodes.empty() && options.avoid_edges.empty()) {
    task.together({[&] { heap.retained_sizes(task); }, [&] { heap.path_tree(task); },
                   [&] { heap.classes(task); }});
    return use(heap.path_tree(task), PathTree::IsBlocked{});
  }
  require_in_range(snapshot, options.avoid_nodes, options.avoid_edges);
  CutReferences avoided(heap, task);
  for (const NodeIndex node : options.avoid_nodes) avoided.cut_all_edges_to(node, 0);
  for (const EdgeIndex edge : options.avoid_edges) avoided.cut_edge(edge, 0);
  const PathTree::IsBlocked is_blocked = [&](NodeIndex source, EdgeIndex edge) {
    return avoided.step_of(source, edge).has_value();
  };
  return use(PathTree(heap.graph(), heap.weak_map_pairs(task), task, is_blocked), is_blocked);
}

}  // namespace

Paths Snapshot::why(const Node& node, const PathOptions& options) const {
  require_own(*this, node);
  Task task(heap_->options());
  return with_path_tree(
      *this, task, options, [&](const PathTree& tree, const PathTree::IsBlocked& is_blocked) {
        if (!tree.reaches(node.index())) return Paths{{}, 1};
        Paths result;
        for (const std::vector<EdgeIndex>& edges :
             find_alternative_paths(*heap_, task, tree, is_blocked, node.index(),
                                    std::max<std::size_t>(options.limit, 1))) {
          RetainerPath& path = result.paths.emplace_back(
              describe_path(*heap_, task, {edges}, false,
                            options.most_steps != 0 ? options.most_steps : SIZE_MAX));
          path.shallow_size = heap_->shallow_sizes(task)[node.index()];
          path.retained_size = heap_->retained_sizes(task)[node.index()];
        }
        return result;
      });
}

Paths Snapshot::why(const NodeList& nodes, const PathOptions& options) const {
  if (!nodes.empty()) require_own(*this, nodes[0]);
  Task task(heap_->options());
  return with_path_tree(
      *this, task, options, [&](const PathTree& tree, const PathTree::IsBlocked&) {
        return merge_paths(
            *heap_, task, tree, nodes.indexes(),
            options.limit != 0 ? options.limit : kDefaultMergedPaths,
            options.most_steps != 0 ? options.most_steps : PathOptions::kDefaultSteps);
      });
}

FreeResult Snapshot::free(const std::vector<Release>& releases) const {
  for (const Release& release : releases) {
    require_in_range(*this, release.nodes, release.edges);
    if (std::ranges::find(release.nodes, graph().root) != release.nodes.end()) {
      throw UsageError("the root cannot be released");
    }
  }
  Task task(heap_->options());
  std::vector<std::vector<NodeIndex>> freed;
  task.together({[&] { freed = find_freed_nodes(*heap_, task, releases); },
                 [&] { heap_->shallow_sizes(task); }, [&] { heap_->classes(task); }});
  FreeResult result{sum_freed(*heap_, task, freed), {}, {}};
  for (std::vector<NodeIndex>& nodes : freed) {
    result.steps.push_back(sum_freed(*heap_, task, {&nodes, 1}));
    result.nodes_by_step.emplace_back(heap_, std::move(nodes));
  }
  return result;
}

std::optional<ReferenceList> Snapshot::minimum_cut(const Node& node) const {
  require_own(*this, node);
  Task task(heap_->options());
  std::optional<std::vector<EdgeIndex>> cut = find_minimum_cut(*heap_, task, node.index());
  return cut ? std::optional(ReferenceList(heap_, std::move(*cut))) : std::nullopt;
}

}  // namespace heapsnap

#include "analysis/paths/alternative_paths.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <set>
#include <string>

#include "analysis/paths/path_start.hpp"
#include "analysis/paths/path_text.hpp"
#include "engines/v8_names.hpp"
#include "graph/bit_set.hpp"

namespace heapsnap {
namespace {

// A* backwards from the target, with the tree's costs as exact estimates. Each edge that is not the
// tree's makes a candidate: the tree's path to its source, the edge, and the way back from there.
class AlternativePathSearch {
 public:
  AlternativePathSearch(const Heap& heap, Task& task, const PathTree& tree,
                        const PathTree::IsBlocked& is_blocked)
      : heap_(heap),
        graph_(heap.graph()),
        task_(task),
        tree_(tree),
        is_blocked_(is_blocked),
        retainers_(heap.retainer_index(task)),
        holders_(heap.store_holders(task)),
        budget_(graph_.edge_count() + 1'000'000),
        expanded_(graph_.node_count()),
        marked_(graph_.node_count()),
        onward_edges_(graph_.node_count()) {}

  std::vector<std::vector<EdgeIndex>> run(NodeIndex target, std::size_t limit) && {
    offer(tree_.edges_to(target));
    expand(target, kNoEdge, 0);
    // Checking a candidate costs its length, so the budget keeps deep heaps from quadratic time.
    for (std::size_t step = 1; paths_.size() < limit && !queue_.empty() && spent_ < budget_;
         ++step) {
      task_.poll(step);
      const Candidate candidate = queue_.top();
      queue_.pop();
      if (tree_.edge(graph_.edge_targets[candidate.edge]) != candidate.edge)
        offer(whole_path(candidate));
      expand(candidate.source, candidate.edge, candidate.cost - tree_.cost(candidate.source));
    }
    return std::move(paths_);
  }

 private:
  struct Candidate {
    PathCost cost;
    EdgeIndex edge;
    NodeIndex source;

    auto operator<=>(const Candidate&) const = default;
  };

  void expand(NodeIndex node, EdgeIndex onward, PathCost rest) {
    if (!expanded_.visit(node)) return;
    onward_edges_[node] = onward;
    // The many ways in which the engine holds a global or a module say nothing about the target.
    if (onward != kNoEdge && is_entrance(node)) return;
    std::vector<NodeIndex> holders;
    std::vector<Candidate> mirrors;
    for (const EdgeIndex edge : retainers_[node]) {
      const NodeIndex source = graph_.source(edge);
      if (!can_hold(source, edge)) continue;
      const Candidate candidate{tree_.cost(source) + edge_cost(graph_, source, edge) + rest, edge,
                                source};
      if (holders_.holder(source) != source) {
        mirrors.push_back(candidate);
      } else {
        holders.push_back(source);
        queue_.push(candidate);
      }
    }
    if (!mirrors.empty()) std::ranges::sort(holders);
    for (const Candidate& mirror : mirrors) {
      if (!std::ranges::binary_search(holders, holders_.holder(mirror.source))) queue_.push(mirror);
    }
  }

  bool is_entrance(NodeIndex node) const {
    if (node == graph_.root || graph_.node_types[node] == NodeType::synthetic) return true;
    if (is_lasting_root(heap_.modules(task_), node)) return true;
    const EdgeIndex edge = tree_.edge(node);
    return v8::is_native_context(graph_.name(node)) ||
           v8::is_among(graph_.edge_text(edge), v8::kGlobalEdges) ||
           (tree_.parent(node) == graph_.root && graph_.edge_types[edge] == EdgeType::shortcut);
  }

  bool can_hold(NodeIndex source, EdgeIndex edge) const {
    if (!tree_.reaches(source) || (is_blocked_ && is_blocked_(source, edge))) return false;
    const WeakMapPairs& pairs = heap_.weak_map_pairs(task_);
    const std::optional<v8::PairName> pair = pairs.pair(edge);
    const NodeIndex value = graph_.edge_targets[edge];
    if (!pair || edge == tree_.edge(value)) return true;
    // An entry's two edges are one reason, which holds only if the other end is alive too.
    const std::optional<v8::PairName> known =
        value == graph_.root ? std::nullopt : pairs.pair(tree_.edge(value));
    if ((known && known->tag == pair->tag) || pairs.is_from_table(source, edge)) return false;
    return std::ranges::any_of(heap_.id_index(task_).find(pair->table_id),
                               [&](NodeIndex table) { return tree_.reaches(table); });
  }

  std::vector<EdgeIndex> whole_path(const Candidate& candidate) const {
    std::vector<EdgeIndex> edges = tree_.edges_to(candidate.source);
    for (EdgeIndex edge = candidate.edge; edge != kNoEdge;
         edge = onward_edges_[graph_.edge_targets[edge]]) {
      edges.push_back(edge);
    }
    return edges;
  }

  void offer(std::vector<EdgeIndex> edges) {
    spent_ += edges.size();
    const bool has_no_loop = std::ranges::all_of(edges, [&](EdgeIndex edge) {
      return graph_.edge_targets[edge] != graph_.root && marked_.visit(graph_.edge_targets[edge]);
    });
    for (const EdgeIndex edge : edges) marked_.erase(graph_.edge_targets[edge]);
    if (has_no_loop && texts_.insert(fold_path(heap_, task_, edges, true)).second)
      paths_.push_back(std::move(edges));
  }

  const Heap& heap_;
  const Graph& graph_;
  Task& task_;
  const PathTree& tree_;
  const PathTree::IsBlocked& is_blocked_;
  const RetainerIndex& retainers_;
  const StoreHolders& holders_;
  std::size_t budget_;
  std::size_t spent_ = 0;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue_;
  NodeSet expanded_;
  NodeSet marked_;  // empty between calls
  NodeColumn<EdgeIndex> onward_edges_;
  std::set<std::string> texts_;
  std::vector<std::vector<EdgeIndex>> paths_;
};

}  // namespace

std::vector<std::vector<EdgeIndex>> find_alternative_paths(const Heap& heap, Task& task,
                                                           const PathTree& tree,
                                                           const PathTree::IsBlocked& is_blocked,
                                                           NodeIndex target, std::size_t limit) {
  if (limit == 1) return {tree.edges_to(target)};
  return AlternativePathSearch(heap, task, tree, is_blocked).run(target, limit);
}

}  // namespace heapsnap

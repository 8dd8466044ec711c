#include "analysis/figures/essential_edges.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "analysis/figures/roots.hpp"
#include "graph/level_search.hpp"

namespace heapsnap {
namespace {

// Whether an edge is essential depends on the page's objects. But among those it does not, so the
// search takes them first, and knows them all by the time that it matters.
class EssentialSearch {
 public:
  EssentialSearch(const Graph& graph, const WeakMapPairs& pairs, Task& task)
      : graph_(graph),
        task_(task),
        search_(graph, task),
        essential_{graph, pairs, NodeSet(graph.node_count()), {}},
        tree_{NodeColumn<NodeIndex>(graph.node_count()), {}} {
    if (graph.root != NodeIndex{0}) std::ranges::fill(tree_.parents, graph.root);
  }

  SpannedEdges run() && {
    search_page();
    search_from({&graph_.root, 1});
    find_orphans();
    search_from(essential_.orphans);
    tree_.reached = search_.reached().copy();
    return {std::move(essential_), std::move(tree_)};
  }

 private:
  template <class Refused>
  void search_from(std::span<const NodeIndex> starts, const Refused& on_refusal) {
    const auto enters = [&](NodeIndex source, EdgeIndex edge, NodeIndex target) {
      if (!essential_.contains(source, edge, target)) {
        on_refusal(edge, target);
        return false;
      }
      tree_.parents[target] = source;
      return true;
    };
    search_.run(starts, enters, [](std::span<const NodeIndex>, int) {});
  }

  void search_from(std::span<const NodeIndex> starts) {
    search_from(starts, [](EdgeIndex, NodeIndex) {});
  }

  void search_page() {
    std::vector<NodeIndex> starts = page_roots(graph_);
    // Where a strong edge leads that is not essential, there is a page's object all the same.
    std::vector<NodeIndex> others;
    if (std::erase(starts, graph_.root) != 0) others.push_back(graph_.root);
    std::ranges::sort(starts);
    starts.erase(std::ranges::unique(starts).begin(), starts.end());
    search_from(starts, [&](EdgeIndex edge, NodeIndex target) {
      if (graph_.edge_types[edge] != EdgeType::weak) others.push_back(target);
    });

    essential_.page_objects = search_.reached().copy();
    for (std::size_t step = 1; !others.empty(); ++step) {
      task_.poll(step);
      const NodeIndex node = others.back();
      others.pop_back();
      if (!essential_.page_objects.visit(node)) continue;
      for (const EdgeIndex edge : graph_.edges(node)) {
        if (graph_.edge_types[edge] != EdgeType::weak) others.push_back(graph_.edge_targets[edge]);
      }
    }
  }

  void find_orphans() {
    NodeSet entered = search_.reached().copy();
    search_.reached().for_each_absent(graph_.node_count(), [&](NodeIndex source) {
      task_.poll(raw(source));
      for (const EdgeIndex edge : graph_.edges(source)) {
        const NodeIndex target = graph_.edge_targets[edge];
        if (!entered.contains(target) && essential_.contains(source, edge, target)) {
          entered.insert(target);
        }
      }
    });
    entered.for_each_absent(graph_.node_count(),
                            [&](NodeIndex node) { essential_.orphans.push_back(node); });
  }

  const Graph& graph_;
  Task& task_;
  LevelSearch search_;
  EssentialEdges essential_;
  SpanningTree tree_;
};

}  // namespace

SpannedEdges span_essential_edges(const Graph& graph, const WeakMapPairs& pairs, Task& task) {
  return EssentialSearch(graph, pairs, task).run();
}

}  // namespace heapsnap

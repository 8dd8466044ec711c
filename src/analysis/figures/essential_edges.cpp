#include "analysis/figures/essential_edges.hpp"

#include <cstdint>
#include <utility>

#include "analysis/figures/roots.hpp"
#include "graph/sweep.hpp"

namespace heapsnap {
namespace {

// Finds the page's objects and counts each node's essential edges in a single pass over the edges:
// first those of the page's objects, as the search meets them, then all the others.
class EssentialEdgeFinder {
 public:
  EssentialEdgeFinder(const Graph& graph, const WeakMapPairs& pairs, Task& task)
      : graph_(graph),
        pairs_(pairs),
        task_(task),
        marks_(graph.node_count()),
        page_objects_(graph.node_count()),
        result_{EdgeSet(graph.edge_count()), NodeSet(graph.node_count()), {}} {}

  EssentialEdges run() && {
    for (const NodeIndex node : page_roots(graph_)) add_page_object(node);
    page_objects_.drain(task_, [&](NodeIndex node) { scan<true>(node); });
    for (const NodeIndex node : graph_.nodes()) {
      task_.poll(raw(node));
      if ((marks_[node] & kInPage) == 0) scan<false>(node);
    }
    marks_[graph_.root] |= kEnteredOnce | kEnteredAgain;
    for (const NodeIndex node : graph_.nodes()) {
      result_.joins.insert_if(node, (marks_[node] & kEnteredAgain) != 0);
      if ((marks_[node] & kEnteredOnce) == 0) result_.orphans.push_back(node);
    }
    return std::move(result_);
  }

 private:
  // Not a character type, whose stores would make the compiler reload everything else.
  enum Marks : std::uint8_t { kEnteredOnce = 1, kEnteredAgain = 2, kInPage = 4 };
  friend void operator|=(Marks& marks, int more) { marks = static_cast<Marks>(marks | more); }

  void add_page_object(NodeIndex node) {
    if ((marks_[node] & kInPage) != 0) return;
    marks_[node] |= kInPage;
    page_objects_.add(node);
  }

  template <bool source_is_in_page>
  void scan(NodeIndex source) {
    const bool is_root = source == graph_.root;
    const bool may_be_table = pairs_.may_be_table(source);
    for (const EdgeIndex edge : graph_.edges(source)) {
      const EdgeType type = graph_.edge_types[edge];
      const NodeIndex target = graph_.edge_targets[edge];
      if (source_is_in_page && type != EdgeType::weak) add_page_object(target);
      const int marks = marks_[target];
      if (type == EdgeType::weak || target == source || (type == EdgeType::shortcut && !is_root) ||
          (!source_is_in_page && (marks & kInPage) != 0 && !is_root) ||
          (may_be_table && pairs_.is_from_table(source, edge))) {
        result_.ignored.insert(edge);
      } else {
        marks_[target] |= kEnteredOnce | (marks & kEnteredOnce) << 1;
      }
    }
  }

  const Graph& graph_;
  const WeakMapPairs& pairs_;
  Task& task_;
  NodeColumn<Marks> marks_;
  Sweep page_objects_;
  EssentialEdges result_;
};

}  // namespace

EssentialEdges find_essential_edges(const Graph& graph, const WeakMapPairs& pairs, Task& task) {
  return EssentialEdgeFinder(graph, pairs, task).run();
}

}  // namespace heapsnap

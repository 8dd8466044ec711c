// Semi-NCA (Georgiadis, "Linear-Time Algorithms for Dominators and Related Problems", 2005), cut
// down for heaps. Most nodes have one retainer, which is then their dominator. So only the *joins*,
// which have several, and their ancestors in the search tree become vertices; and of the edges
// into a join, only those are kept that could lower its semidominator.
#include "analysis/figures/semi_nca.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "analysis/figures/retainer_lists.hpp"
#include "graph/prefetch.hpp"

namespace heapsnap {
namespace {

/// A vertex's number in depth-first preorder. Ancestors have lower ones.
enum class Vertex : std::uint32_t {};
constexpr Vertex kNoVertex{0};
constexpr Vertex kRootVertex{1};
constexpr std::uint32_t kLookAhead = 16;

/// The vertices with a higher number that have an edge to some vertex.
struct Retainers {
  Vertex latest;
  std::uint32_t earlier;  ///< a list in RetainerLists
};

/// Where semidominator evaluation has got to on a vertex's path towards the root.
struct CompressedPath {
  Vertex ancestor;
  Vertex lowest;  ///< the lowest semidominator from the vertex up to, not including, `ancestor`
};

/// A skew-binary skip pointer (Myers, 1983), so that climbing the dominator tree is logarithmic.
struct Skip {
  Vertex to;
  std::uint32_t depth;
};

struct VertexState {
  Vertex parent;  ///< in the search tree, and in the end the immediate dominator
  Vertex semidominator;
  union {  // Each of the four steps is done with the one before.
    Retainers retainers;
    CompressedPath path;
    Skip skip;
    NodeIndex node;
  };
};

class DominatorSearch {
 public:
  DominatorSearch(const EssentialEdges& essential, SpanningTree tree, Task& task)
      : graph_(essential.graph),
        essential_(essential),
        task_(task),
        ignored_(graph_.edge_count()),
        joins_(graph_.node_count()),
        slots_(std::move(tree.parents)),
        numbered_(graph_.node_count()),
        vertices_(graph_.node_count() + 1),
        on_stack_(graph_.node_count() + 1) {}

  NodeColumn<NodeIndex> run() && {
    find_joins();
    search_depth_first();
    find_semidominators();
    retainer_lists_ = {};
    find_dominators();
    turn_vertices_into_nodes();
    return std::move(slots_);
  }

 private:
  struct Frame {
    NodeIndex node;
    std::uint32_t next_edge;
    std::uint32_t end_edge;
    Vertex vertex;  ///< set only once a join is found below
    Vertex join;    ///< the nearest join at or above this frame
  };

  void find_joins() {
    NodeSet entered(graph_.node_count());
    for (const NodeIndex source : graph_.nodes()) {
      task_.poll(raw(source));
      for (const EdgeIndex edge : graph_.edges(source)) {
        const NodeIndex target = graph_.edge_targets[edge];
        if (essential_.contains(source, edge, target)) {
          joins_.insert_if(target, entered.contains(target));
          entered.insert(target);
        } else {
          ignored_.insert(edge);
        }
      }
    }
  }

  void search_depth_first() {
    stack_.resize(graph_.node_count());
    stack_[0] = frame_for(graph_.root, kRootVertex);
    number_frames(1);
    search_below_root();
    for (const NodeIndex orphan : essential_.orphans) {
      slots_[orphan] = graph_.root;
      stack_[1] = frame_for(orphan, kRootVertex);
      search_below_root(2);
    }
    stack_.resize(0);
  }

  Frame frame_for(NodeIndex node, Vertex join) const {
    const IndexRange<EdgeIndex> edges = graph_.edges(node);
    return {node, raw(*edges.begin()), raw(*edges.end()), kNoVertex, join};
  }

  // Runs until only the root's frame is left, and that has no more edges.
  void search_below_root(std::size_t depth = 1) {
    Frame top = stack_[depth - 1];
    while (true) {
      while (top.next_edge != top.end_edge) {
        const EdgeIndex edge{top.next_edge++};
        if (ignored_.contains(edge)) continue;
        const NodeIndex target = graph_.edge_targets[edge];
        const bool is_join = joins_.contains(target);
        if (is_join && numbered_.contains(target)) {
          add_retainer(Vertex{raw(slots_[target])}, top.join);
          continue;
        }
        task_.poll(++steps_);
        stack_[depth - 1].next_edge = top.next_edge;
        slots_[target] = top.node;
        top = stack_[depth++] = frame_for(target, top.join);
        if (is_join) top.join = stack_[depth - 1].join = number_frames(depth);
      }
      if (depth == 1) break;
      if (numbered_depth_ == depth) on_stack_.erase(stack_[--numbered_depth_].vertex);
      top = stack_[--depth - 1];
    }
    stack_[0].next_edge = top.next_edge;
  }

  // Makes vertices of the frames that are none yet, and returns the last.
  Vertex number_frames(std::size_t depth) {
    Vertex parent = numbered_depth_ == 0 ? kRootVertex : stack_[numbered_depth_ - 1].vertex;
    for (; numbered_depth_ < depth; ++numbered_depth_) {
      const Vertex vertex{++vertex_count_};
      Frame& frame = stack_[numbered_depth_];
      frame.vertex = vertex;
      slots_[frame.node] = NodeIndex{raw(vertex)};
      numbered_.insert(frame.node);
      vertices_[vertex] = {parent, parent, {.retainers = {kNoVertex, 0}}};
      on_stack_.insert(vertex);
      parent = vertex;
    }
    return parent;
  }

  // Records an edge from the top frame, whose nearest join is `join`, to a join seen before.
  void add_retainer(Vertex target, Vertex join) {
    if (target == join) return;
    // A node with one retainer has it as semidominator, so the edge may as well start higher up:
    // at the join, unless the target lies below that.
    const Vertex source = join > target ? join : stack_[numbered_depth_ - 1].vertex;
    VertexState& state = vertices_[target];
    if (source < target) {
      state.semidominator = std::min(state.semidominator, source);
      return;
    }
    // Evaluating a vertex covers its ancestors, so of two on one path the lower one is enough.
    auto& [latest, earlier] = state.retainers;
    if (source <= latest) return;
    if (latest != kNoVertex && !on_stack_.contains(latest)) {
      earlier = retainer_lists_.append(earlier, raw(latest));
    }
    latest = source;
  }

  void find_semidominators() {
    for (std::uint32_t number = vertex_count_; number > raw(kRootVertex); --number) {
      task_.poll(number);
      if (number > kLookAhead) {
        const Retainers coming = vertices_[Vertex{number - kLookAhead}].retainers;
        prefetch(&vertices_[coming.latest]);
        retainer_lists_.prefetch_list(coming.earlier);
      }
      const Vertex vertex{number};
      VertexState& state = vertices_[vertex];
      Vertex lowest = std::min(state.semidominator, evaluate(state.retainers.latest, vertex));
      retainer_lists_.for_each(state.retainers.earlier, [&](std::uint32_t source) {
        lowest = std::min(lowest, evaluate(Vertex{source}, vertex));
      });
      state.semidominator = lowest;
      state.path = {state.parent, lowest};
    }
  }

  // The lowest semidominator among `source` and those of its ancestors that come after `limit`.
  Vertex evaluate(Vertex source, Vertex limit) {
    // Path halving compresses in a single pass, and so needs no stack.
    Vertex lowest = limit;
    for (Vertex vertex = source; vertex > limit;) {
      CompressedPath& path = vertices_[vertex].path;
      if (path.ancestor > limit) {
        const CompressedPath above = vertices_[path.ancestor].path;
        path = {above.ancestor, std::min(path.lowest, above.lowest)};
      }
      lowest = std::min(lowest, path.lowest);
      vertex = path.ancestor;
    }
    return lowest;
  }

  // A vertex's dominator is its parent's nearest one that is not below its semidominator.
  void find_dominators() {
    vertices_[kRootVertex].skip = {kRootVertex, 0};
    for (std::uint32_t number = raw(kRootVertex) + 1; number <= vertex_count_; ++number) {
      task_.poll(number);
      VertexState& state = vertices_[Vertex{number}];
      Vertex dominator = state.parent;
      while (dominator > state.semidominator) {
        const VertexState& above = vertices_[dominator];
        dominator = above.skip.to >= state.semidominator ? above.skip.to : above.parent;
      }
      state.parent = dominator;
      state.skip = skip_below(dominator);
    }
  }

  void turn_vertices_into_nodes() {
    const auto state_of = [&](NodeIndex node) -> auto& {
      return vertices_[Vertex{raw(slots_[node])}];
    };
    numbered_.for_each([&](NodeIndex node) { state_of(node).node = node; });
    numbered_.for_each(
        [&](NodeIndex node) { slots_[node] = vertices_[state_of(node).parent].node; });
  }

  Skip skip_below(Vertex parent) const {
    const Skip first = vertices_[parent].skip;
    const Skip second = vertices_[first.to].skip;
    const bool equal_leaps =
        first.depth - second.depth == second.depth - vertices_[second.to].skip.depth;
    return {equal_leaps ? second.to : parent, first.depth + 1};
  }

  const Graph& graph_;
  const EssentialEdges& essential_;
  Task& task_;
  EdgeSet ignored_;
  NodeSet joins_;
  // Once a node is met, its dominator; but if it is numbered, its vertex till the end.
  NodeColumn<NodeIndex> slots_;
  NodeSet numbered_;
  Column<Vertex, VertexState> vertices_;
  std::uint32_t vertex_count_ = 0;
  RetainerLists retainer_lists_;
  Array<Frame> stack_;
  std::size_t numbered_depth_ = 0;  // The frames below this depth are vertices.
  BitSet<Vertex> on_stack_;
  std::size_t steps_ = 0;
};

}  // namespace

NodeColumn<NodeIndex> semi_nca_dominators(const EssentialEdges& essential, SpanningTree tree,
                                          Task& task) {
  return DominatorSearch(essential, std::move(tree), task).run();
}

}  // namespace heapsnap

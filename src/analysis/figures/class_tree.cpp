// Which classes retain a node depends only on the classes of its dominators. So the dominator tree
// is folded into one of *branches*, each for the nodes with the same classes above them. That takes
// one pass in file order, and leaves a tree that is small enough to stay in the cache.
#include "analysis/figures/class_tree.hpp"

#include <algorithm>

#include "analysis/figures/dominator_tree.hpp"
#include "graph/growing_array.hpp"
#include "graph/parents_first.hpp"
#include "graph/prefetch.hpp"

namespace heapsnap {
namespace {

// Branch 0 stands for "not known yet", and branch 1 for what has no class above it.
enum class BranchIndex : std::uint32_t { unknown, trunk };

struct Branch {
  BranchIndex parent;
  ClassIndex of_class;
  RetainedByClass sizes;
};

class ClassTree {
 public:
  ClassTree(const CountedNodes& counted, Task& task) : counted_(counted), task_(task) {
    branches_.push_back({});
    branches_.push_back({});
  }

  void fold(const NodeColumn<NodeIndex>& dominators) {
    const Graph& graph = counted_.graph;
    NodeColumn<BranchIndex> of_node(graph.node_count());
    of_node[graph.root] = place(graph.root, BranchIndex::trunk);
    ParentsFirst walk(dominators);
    const std::size_t last = graph.node_count() - 1;
    for (const NodeIndex first : graph.nodes()) {
      task_.poll(raw(first));
      prefetch(&of_node[dominators.data()[std::min<std::size_t>(raw(first) + kLookAhead, last)]]);
      walk.settle(
          first, [&](NodeIndex node) { return of_node[node] != BranchIndex::unknown; },
          [&](NodeIndex node, NodeIndex above) { of_node[node] = place(node, of_node[above]); });
    }
  }

  std::vector<RetainedByClass> sum_by_class() {
    NodeColumn<NodeIndex> parents(branches_.size());
    for (std::size_t index = branches_.size() - 1; index != 0; --index) {
      const Branch& branch = branches_[index];
      parents.data()[index] = NodeIndex{raw(branch.parent)};
      add(branches_[raw(branch.parent)].sizes, branch.sizes);
    }
    const DominatorTree tree = lay_out_dominator_tree(parents, NodeIndex{0}, task_);
    std::vector<RetainedByClass> sums(counted_.classes.keys.size());
    std::vector<std::size_t> covered_until(sums.size());
    for (std::size_t position = raw(BranchIndex::trunk) + 1; position < parents.size();
         ++position) {
      const NodeIndex index = tree.preorder[position];
      const Branch& branch = branches_[raw(index)];
      std::size_t& end = covered_until[raw(branch.of_class)];
      if (position < end) continue;
      end = position + tree.subtree_counts[index];
      add(sums[raw(branch.of_class)], branch.sizes);
    }
    return sums;
  }

 private:
  static constexpr std::size_t kLookAhead = 16;
  static constexpr int kStepBits = 14;
  static constexpr int kMostClimbed = 16;

  /// A step that was taken before. Forgetting one only makes a branch more.
  struct Step {
    BranchIndex from;
    ClassIndex by;
    BranchIndex to;
  };

  static void add(RetainedByClass& sum, const RetainedByClass& part) {
    sum = {sum.size + part.size, sum.native_size + part.native_size};
  }

  BranchIndex place(NodeIndex node, BranchIndex branch) {
    if (counted_.contains(node)) branch = step(branch, counted_.classes.of_node[node]);
    RetainedByClass& sizes = branches_[raw(branch)].sizes;
    sizes.size += counted_.shallow_sizes[node];
    if (has_native_sizes_) sizes.native_size += counted_.graph.native_sizes[node];
    return branch;
  }

  BranchIndex step(BranchIndex from, ClassIndex by) {
    const std::uint64_t key = std::uint64_t{raw(from)} << 32 | raw(by);
    Step& known = steps_[key * 0x9E3779B97F4A7C15 >> (64 - kStepBits)];
    if (known.from != from || known.by != by) [[unlikely]] {
      known = {from, by, has_class_nearby(from, by) ? from : add_branch(from, by)};
    }
    return known.to;
  }

  bool has_class_nearby(BranchIndex branch, ClassIndex wanted) const {
    for (int climbed = 0; climbed < kMostClimbed && branch != BranchIndex::trunk; ++climbed) {
      if (branches_[raw(branch)].of_class == wanted) return true;
      branch = branches_[raw(branch)].parent;
    }
    return false;
  }

  BranchIndex add_branch(BranchIndex parent, ClassIndex of_class) {
    branches_.push_back({parent, of_class, {}});
    return static_cast<BranchIndex>(branches_.size() - 1);
  }

  const CountedNodes& counted_;
  Task& task_;
  const bool has_native_sizes_ = counted_.graph.native_sizes.size() != 0;
  GrowingArray<Branch> branches_;
  Array<Step> steps_{std::size_t{1} << kStepBits};
};

}  // namespace

std::vector<RetainedByClass> sum_retained_by_class(const CountedNodes& counted,
                                                   const NodeColumn<NodeIndex>& dominators,
                                                   Task& task) {
  ClassTree tree(counted, task);
  tree.fold(dominators);
  return tree.sum_by_class();
}

}  // namespace heapsnap

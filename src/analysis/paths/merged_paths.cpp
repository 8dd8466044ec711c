#include "analysis/paths/merged_paths.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "analysis/paths/path_start.hpp"
#include "analysis/paths/path_text.hpp"
#include "analysis/paths/tree_paths.hpp"
#include "base/numbering.hpp"
#include "graph/bit_set.hpp"

namespace heapsnap {
namespace {

// Numbers the distinct kinds of path, as the nodes of a trie.
class PathKinds {
 public:
  PathKinds(const Heap& heap, Task& task, const PathTree& tree)
      : graph_(heap.graph()),
        classes_(heap.classes(task)),
        modules_(heap.modules(task)),
        tree_(tree),
        kinds_(graph_.node_count()) {
    kinds_[graph_.root] = 1;
  }

  std::uint32_t of(NodeIndex node) {
    for (NodeIndex above = node; kinds_[above] == 0; above = tree_.parent(above))
      unknown_.push_back(above);
    for (; !unknown_.empty(); unknown_.pop_back()) {
      const NodeIndex below = unknown_.back();
      // The text names the module, so two modules never share a kind.
      kinds_[below] = is_lasting_root(modules_, below)
                          ? add_kind(1, {kAnyName, classes_.of_node[below]})
                          : extend(kinds_[tree_.parent(below)], step_to(below));
    }
    return kinds_[node];
  }

 private:
  static constexpr std::uint32_t kAnyName = ~std::uint32_t{0};
  static constexpr int kLongestCycle = 8;
  static constexpr std::size_t kFewestKeys = 8;

  struct Step {
    std::uint32_t name;
    ClassIndex target;

    auto operator<=>(const Step&) const = default;
  };

  struct Kind {
    std::uint32_t parent;
    Step step;

    bool operator==(const Kind&) const = default;
    friend std::uint64_t hash_of(const Kind& kind) {
      return hash_of_parts({kind.parent, kind.step.name, raw(kind.step.target)});
    }
  };

  Step step_to(NodeIndex node) {
    const EdgeIndex edge = tree_.edge(node);
    const ClassIndex target = classes_.of_node[node];
    if (graph_.node_types[node] == NodeType::synthetic)
      return {raw(graph_.node_names[node]), target};
    const bool is_key = graph_.edge_types[edge] == EdgeType::property &&
                        dictionary_class(tree_.parent(node)) == target;
    return {is_key || is_positional(graph_, edge) ? kAnyName : graph_.edge_names[edge], target};
  }

  // An object is used as a dictionary if it has many properties, nearly all of one class.
  std::optional<ClassIndex> dictionary_class(NodeIndex holder) {
    if (graph_.edges(holder).size() < kFewestKeys) return std::nullopt;
    const auto [entry, is_new] = dictionaries_.try_emplace(holder);
    if (!is_new) return entry->second;
    std::map<ClassIndex, std::size_t> counts;
    std::size_t total = 0;
    for (const EdgeIndex edge : graph_.edges(holder)) {
      if (!is_naming_property(graph_, edge)) continue;
      ++counts[classes_.of_node[graph_.edge_targets[edge]]];
      ++total;
    }
    for (const auto& [value_class, count] : counts) {
      if (count >= kFewestKeys && 5 * count >= 4 * total) entry->second = value_class;
    }
    return entry->second;
  }

  std::uint32_t extend(std::uint32_t kind, Step step) {
    const std::uint32_t number = extensions_.number({kind, step});
    if (number == extended_.size()) extended_.push_back(first_extend(kind, step));
    return extended_[number];
  }

  std::uint32_t first_extend(std::uint32_t kind, Step step) {
    // A step that was taken a moment ago goes round a chain again. An unnamed step into one of
    // the engine's classes, such as any table, is too common to mean that.
    const bool is_telling =
        step.name != kAnyName || !classes_.keys[raw(step.target)].exact_name.starts_with('(');
    std::uint32_t earlier = kind;
    for (int i = 0; is_telling && i < kLongestCycle && earlier > 1;
         ++i, earlier = trie_[earlier].parent) {
      if (trie_[earlier].step == step) return earlier;
    }
    return add_kind(kind, step);
  }

  std::uint32_t add_kind(std::uint32_t parent, Step step) {
    trie_.push_back({parent, step});
    return static_cast<std::uint32_t>(trie_.size() - 1);
  }

  const Graph& graph_;
  const Classes& classes_;
  const Modules& modules_;
  const PathTree& tree_;
  NodeColumn<std::uint32_t> kinds_;  // 0 until known
  std::vector<Kind> trie_ = std::vector<Kind>(2);
  Numbering<Kind> extensions_;
  std::vector<std::uint32_t> extended_;  // the kind that each extension leads to
  std::unordered_map<NodeIndex, std::optional<ClassIndex>> dictionaries_;
  std::vector<NodeIndex> unknown_;
};

struct PathGroup {
  NodeIndex farthest = kNoNode;
  std::uint64_t count = 0;
  std::uint64_t shallow_size = 0;
  std::uint64_t retained_size = 0;
  std::size_t covered_until = 0;
};

}  // namespace

Paths merge_paths(const Heap& heap, Task& task, const PathTree& tree,
                  std::span<const NodeIndex> nodes, std::size_t limit, std::size_t most_steps) {
  heap.analyse(task);
  const DominatorTree& dominator_tree = heap.dominator_tree(task);
  const SizeColumn& shallow_sizes = heap.shallow_sizes(task);
  const SizeColumn& retained_sizes = heap.retained_sizes(task);
  NodeSet wanted(heap.graph().node_count());
  for (const NodeIndex node : nodes) wanted.insert(node);

  Paths result;
  PathKinds kinds(heap, task, tree);
  std::vector<PathGroup> groups;
  for (std::size_t position = 0; position < dominator_tree.preorder.size(); ++position) {
    task.poll(position);
    const NodeIndex node = dominator_tree.preorder[position];
    if (!wanted.contains(node)) continue;
    if (!tree.reaches(node)) {
      ++result.unreachable_count;
      continue;
    }
    const std::uint32_t kind = kinds.of(node);
    if (kind >= groups.size()) groups.resize(2 * std::size_t{kind});
    PathGroup& group = groups[kind];
    if (group.count++ == 0 || tree.cost(node) > tree.cost(group.farthest)) group.farthest = node;
    group.shallow_size += shallow_sizes[node];
    // As in a summary's row, a node below another of its group is in that one's size already.
    if (position >= group.covered_until) {
      group.retained_size += retained_sizes[node];
      group.covered_until = position + dominator_tree.subtree_counts[node];
    }
  }

  std::erase_if(groups, [](const PathGroup& group) { return group.count == 0; });
  const auto shown = groups.begin() + static_cast<std::ptrdiff_t>(std::min(limit, groups.size()));
  std::ranges::partial_sort(groups, shown, {}, [](const PathGroup& group) {
    return std::tuple(~group.count, ~group.retained_size, group.farthest);
  });
  TreePaths paths(heap, task, tree, most_steps);
  for (const PathGroup& group : groups) {
    if (result.paths.size() == limit) {
      result.other_count += group.count;
      continue;
    }
    RetainerPath path = paths.describe(group.farthest, group.count > 1);
    path.count = group.count;
    path.shallow_size = group.shallow_size;
    path.retained_size = group.retained_size;
    result.paths.push_back(std::move(path));
  }
  return result;
}

}  // namespace heapsnap

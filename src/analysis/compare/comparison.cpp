#include "analysis/compare/comparison.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "analysis/compare/id_matching.hpp"
#include "analysis/figures/class_numbering.hpp"

namespace heapsnap {
namespace {

// One of the two heaps, with its classes numbered as the comparison's rows.
struct Side {
  const Heap& heap;
  const Classes& classes;
  const SizeColumn& sizes;
  std::vector<std::uint32_t> rows{};

  std::uint32_t row(NodeIndex node) const { return rows[raw(classes.of_node[node])]; }
};

class Comparer {
 public:
  Comparer(Side before, Side after, MatchBy match_by, Task& task, Comparison& result)
      : before_(std::move(before)), after_(std::move(after)), task_(task), result_(result) {
    ClassNumbering numbering;
    result.rows.reserve(after_.classes.keys.size());
    for (Side* side : {&after_, &before_}) {
      const ScriptNames& scripts = side->heap.script_names(task);
      for (ClassKey key : side->classes.keys) {
        // Script ids mean as little as object ids do in another process.
        if (match_by == MatchBy::class_name) key.location.reset();
        side->rows.push_back(numbering.number(key));
        if (side->rows.back() < result.rows.size()) continue;
        result.rows.push_back({key.name(), key.location,
                               std::string(key.location ? scripts[key.location->script_id] : "")});
      }
    }
  }

  void match_by_id() {
    for_each_id(before_.heap, after_.heap, task_,
                [&](std::span<const NodeIndex> old_nodes, std::span<const NodeIndex> new_nodes) {
                  const bool is_survivor =
                      old_nodes.size() == 1 && new_nodes.size() == 1 &&
                      before_.row(old_nodes[0]) == after_.row(new_nodes[0]) &&
                      (before_.sizes[old_nodes[0]] == 0) == (after_.sizes[new_nodes[0]] == 0);
                  if (!is_survivor) match_within_id(old_nodes, new_nodes);
                });
  }

  // Only the net change of each figure can be known.
  void match_by_class() {
    for (const NodeIndex node : before_.heap.graph().nodes()) count_deleted(node);
    for (const NodeIndex node : after_.heap.graph().nodes()) count_new(node);
    const auto keep_net = [](std::uint64_t& gained, std::uint64_t& lost) {
      const std::uint64_t both = std::min(gained, lost);
      gained -= both;
      lost -= both;
    };
    for (ClassDiff& row : result_.rows) {
      keep_net(row.new_count, row.deleted_count);
      keep_net(row.alloc_size, row.freed_size);
    }
  }

 private:
  using Ranked = std::vector<std::pair<std::uint32_t, NodeIndex>>;

  static void rank(const Side& side, std::span<const NodeIndex> nodes, Ranked& ranked) {
    ranked.clear();
    for (const NodeIndex node : nodes) {
      if (side.sizes[node] != 0) ranked.emplace_back(side.row(node), node);
    }
    std::ranges::sort(ranked);
  }

  // Some producers repeat ids, so pair those of one class off in file order.
  void match_within_id(std::span<const NodeIndex> old_nodes, std::span<const NodeIndex> new_nodes) {
    rank(before_, old_nodes, old_ranked_);
    rank(after_, new_nodes, new_ranked_);
    auto old_node = old_ranked_.begin();
    auto new_node = new_ranked_.begin();
    while (old_node != old_ranked_.end() || new_node != new_ranked_.end()) {
      if (new_node == new_ranked_.end() ||
          (old_node != old_ranked_.end() && old_node->first < new_node->first)) {
        count_deleted(result_.deleted_nodes.emplace_back(old_node++->second));
      } else if (old_node == old_ranked_.end() || new_node->first < old_node->first) {
        count_new(result_.new_nodes.emplace_back(new_node++->second));
      } else {
        ++old_node;
        ++new_node;
      }
    }
  }

  void count_new(NodeIndex node) {
    ClassDiff& row = result_.rows[after_.row(node)];
    row.new_count += after_.sizes[node] != 0 ? 1 : 0;
    row.alloc_size += after_.sizes[node];
  }

  void count_deleted(NodeIndex node) {
    ClassDiff& row = result_.rows[before_.row(node)];
    row.deleted_count += before_.sizes[node] != 0 ? 1 : 0;
    row.freed_size += before_.sizes[node];
  }

  Side before_;
  Side after_;
  Task& task_;
  Comparison& result_;
  Ranked old_ranked_;
  Ranked new_ranked_;
};

}  // namespace

Comparison compare_heaps(const Heap& before, const Heap& after, MatchBy match_by, Task& task) {
  task.begin("comparing");
  Comparison result;
  task.together({[&] {
                   result.old_classes =
                       classify(before.graph(), task, &after.classes(task).interfaces);
                 },
                 [&] { before.shallow_sizes(task); }, [&] { after.shallow_sizes(task); }});
  Comparer comparer({before, result.old_classes, before.shallow_sizes(task)},
                    {after, after.classes(task), after.shallow_sizes(task)}, match_by, task,
                    result);
  if (match_by == MatchBy::id) {
    comparer.match_by_id();
  } else {
    comparer.match_by_class();
  }

  std::vector<std::string>& names = result.class_names;
  names.resize(result.rows.size());
  std::ranges::transform(result.rows, names.begin(), &ClassDiff::name);
  std::ranges::stable_sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  std::erase_if(result.rows, [](const ClassDiff& row) {
    return (row.new_count | row.deleted_count | row.alloc_size | row.freed_size) == 0;
  });
  std::ranges::sort(result.rows, [](const ClassDiff& a, const ClassDiff& b) {
    return std::forward_as_tuple(b.size_delta(), b.alloc_size, a.name, a.location) <
           std::forward_as_tuple(a.size_delta(), a.alloc_size, b.name, b.location);
  });
  return result;
}

}  // namespace heapsnap

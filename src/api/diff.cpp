#include "heapsnap/diff.hpp"

#include <algorithm>

#include "analysis/compare/comparison.hpp"
#include "analysis/compare/id_matching.hpp"
#include "analysis/query/node_order.hpp"
#include "analysis/query/node_search.hpp"
#include "heapsnap/error.hpp"

namespace heapsnap {

struct Diff::State {
  Snapshot before;
  Snapshot after;
  MatchBy matched_by;
  std::string reason;
  Comparison comparison;

  void require_ids() const {
    if (matched_by != MatchBy::id) {
      throw UsageError(
          "single objects cannot be followed between snapshots that are matched by class");
    }
  }

  void require_class(std::string_view name) const {
    if (!std::binary_search(comparison.class_names.begin(), comparison.class_names.end(), name)) {
      throw NotFoundError(unknown_class_message(name, comparison.class_names));
    }
  }

  NodeList instances(const Snapshot& snapshot, const Classes& classes, std::vector<NodeIndex> nodes,
                     std::string_view name, const Row& location, Task& task) const {
    require_ids();
    require_class(name);
    const std::vector<bool> wanted = classes_named(classes, name, location);
    std::erase_if(nodes, [&](NodeIndex node) { return !wanted[raw(classes.of_node[node])]; });
    return snapshot.nodes_at(sort_nodes(snapshot.heap(), task, nodes, SortKey::shallow_size));
  }
};

const Snapshot& Diff::before() const { return state_->before; }
const Snapshot& Diff::after() const { return state_->after; }
MatchBy Diff::matched_by() const { return state_->matched_by; }
const std::string& Diff::reason() const { return state_->reason; }
const std::vector<ClassDiff>& Diff::classes() const { return state_->comparison.rows; }
const std::vector<std::string>& Diff::class_names() const { return state_->comparison.class_names; }

std::int64_t Diff::total_size_delta() const {
  return static_cast<std::int64_t>(after().graph().total_self_size -
                                   before().graph().total_self_size);
}

ClassDiff Diff::operator[](std::string_view name) const {
  state_->require_class(name);
  return sum_rows(name, classes());
}

ClassDiff sum_rows(std::string_view name, const std::vector<ClassDiff>& rows) {
  std::optional<ClassDiff> sum;
  for (const ClassDiff& row : rows) {
    if (row.name != name) continue;
    sum = !sum ? row
               : ClassDiff{row.name,
                           std::nullopt,
                           "",
                           sum->new_count + row.new_count,
                           sum->deleted_count + row.deleted_count,
                           sum->alloc_size + row.alloc_size,
                           sum->freed_size + row.freed_size};
  }
  return sum.value_or(ClassDiff{std::string(name), std::nullopt, ""});
}

NodeList Diff::new_instances(std::string_view name, const Row& location) const {
  Task task(after().heap().options());
  return state_->instances(after(), after().heap().classes(task), state_->comparison.new_nodes,
                           name, location, task);
}

NodeList Diff::deleted_instances(std::string_view name, const Row& location) const {
  Task task(before().heap().options());
  const Comparison& comparison = state_->comparison;
  return state_->instances(before(), comparison.old_classes, comparison.deleted_nodes, name,
                           location, task);
}

std::vector<GrownNode> Diff::grown(SortKey by) const {
  state_->require_ids();
  if (by != SortKey::shallow_size && by != SortKey::retained_size) {
    throw UsageError("growth is measured by shallow size or by retained size");
  }
  Task task(after().heap().options());
  const auto sizes_of = [&](const Snapshot& snapshot) -> const SizeColumn& {
    const Heap& heap = snapshot.heap();
    return by == SortKey::shallow_size ? heap.shallow_sizes(task) : heap.retained_sizes(task);
  };
  task.together({[&] { sizes_of(before()); }, [&] { sizes_of(after()); }});
  const SizeColumn& old_sizes = sizes_of(before());
  const SizeColumn& new_sizes = sizes_of(after());
  const Graph& graph = after().graph();
  std::vector<GrownNode> grown;
  for_each_id(before().heap(), after().heap(), task,
              [&](std::span<const NodeIndex> old_nodes, std::span<const NodeIndex> new_nodes) {
                if (old_nodes.size() != 1 || new_nodes.size() != 1) return;
                const std::uint64_t old_size = old_sizes[old_nodes[0]];
                const std::uint64_t new_size = new_sizes[new_nodes[0]];
                if (new_size > old_size && old_size != 0 &&
                    graph.node_types[new_nodes[0]] != NodeType::synthetic) {
                  grown.push_back({after().node_at(new_nodes[0]), old_size, new_size});
                }
              });
  std::ranges::stable_sort(grown, std::greater{},
                           [](const GrownNode& row) { return row.size_after - row.size_before; });
  return grown;
}

Diff diff(const Snapshot& before, const Snapshot& after, std::optional<MatchBy> match_by) {
  Task task(after.heap().options());
  std::optional<std::string> reason;
  if (!match_by) {
    reason = why_ids_are_unrelated(before.heap(), after.heap(), task);
    match_by = reason ? MatchBy::class_name : MatchBy::id;
  }
  return Diff(std::make_shared<const Diff::State>(
      Diff::State{before, after, *match_by, reason.value_or(""),
                  compare_heaps(before.heap(), after.heap(), *match_by, task)}));
}

}  // namespace heapsnap

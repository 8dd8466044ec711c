#include "heapsnap/budgets.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "analysis/heap/heap.hpp"
#include "engines/runtime_names.hpp"
#include "heapsnap/diff.hpp"
#include "heapsnap/leaks.hpp"

namespace heapsnap {
namespace {

std::vector<NodeIndex> detached_dom_nodes(const Snapshot& snapshot) {
  const Graph& graph = snapshot.graph();
  Task task(snapshot.heap().options());
  std::vector<NodeIndex> nodes;
  for (const NodeIndex node : graph.nodes()) {
    task.poll(raw(node));
    if (leaks::is_detached_dom(graph, node)) nodes.push_back(node);
  }
  return nodes;
}

class BudgetCheck {
 public:
  BudgetCheck(const Snapshot& before, const Snapshot& after) : before_(before), after_(after) {}

  BudgetReport run(const std::vector<Budget>& budgets) && {
    for (const Budget& budget : budgets) {
      BudgetResult result{budget, measure(budget)};
      result.is_broken = std::cmp_greater(result.actual, budget.limit);
      if (result.is_broken) result.path = holding_path(budget);
      report_.results.push_back(std::move(result));
    }
    return std::move(report_);
  }

 private:
  const Diff& changes() {
    if (!diff_) {
      diff_ = diff(before_, after_);
      if (diff_->matched_by() != MatchBy::id) {
        report_.warnings.push_back("only net gains count as new, because " + diff_->reason());
      }
    }
    return *diff_;
  }

  std::int64_t measure(const Budget& budget) {
    if (budget.kind == Budget::Kind::growth) {
      return static_cast<std::int64_t>(after_.graph().total_self_size -
                                       before_.graph().total_self_size);
    }
    if (budget.kind == Budget::Kind::detached) {
      return std::ssize(detached_dom_nodes(after_)) - std::ssize(detached_dom_nodes(before_));
    }
    const std::vector<std::string>& known = changes().class_names();
    if (!std::ranges::binary_search(known, budget.class_name)) {
      report_.warnings.push_back(unknown_class_message(budget.class_name, known));
      return 0;
    }
    return static_cast<std::int64_t>(changes()[budget.class_name].new_count);
  }

  std::optional<RetainerPath> holding_path(const Budget& budget) {
    if (budget.kind == Budget::Kind::new_instances) return path_of_new(budget.class_name);
    if (budget.kind == Budget::Kind::detached) return path_of_detached();
    const LeakReport growth = find_leaks(std::array{before_, after_}, {.sources = {.read = false}});
    if (!growth.leaks.empty()) return growth.leaks.front().path;
    const std::vector<ClassDiff>& rows = changes().classes();
    const bool has_gained = !rows.empty() && rows.front().new_count > 0;
    return has_gained ? path_of_new(rows.front().name) : std::nullopt;
  }

  std::optional<RetainerPath> path_of_new(const std::string& class_name) {
    return commonest_path(changes().matched_by() == MatchBy::id
                              ? changes().new_instances(class_name)
                              : after_.instances(class_name));
  }

  // Those that were detached before are not to blame.
  std::optional<RetainerPath> path_of_detached() {
    std::vector<NodeIndex> nodes = detached_dom_nodes(after_);
    if (changes().matched_by() == MatchBy::id) {
      std::vector<std::uint64_t> old_ids;
      for (const NodeIndex node : detached_dom_nodes(before_)) {
        old_ids.push_back(before_.graph().node_ids[node]);
      }
      std::ranges::sort(old_ids);
      std::erase_if(nodes, [&](NodeIndex node) {
        return std::ranges::binary_search(old_ids, after_.graph().node_ids[node]);
      });
    }
    return commonest_path(after_.nodes_at(std::move(nodes)));
  }

  std::optional<RetainerPath> commonest_path(const NodeList& nodes) const {
    Paths found = after_.why(nodes, {.limit = 1});
    if (found.paths.empty()) return std::nullopt;
    return std::move(found.paths.front());
  }

  const Snapshot& before_;
  const Snapshot& after_;
  std::optional<Diff> diff_;
  BudgetReport report_;
};

}  // namespace

std::string_view to_string(Budget::Kind kind) {
  constexpr std::string_view kNames[] = {"new", "growth", "detached"};
  return kNames[raw(kind)];
}

BudgetReport check_budgets(const Snapshot& before, const Snapshot& after,
                           const std::vector<Budget>& budgets) {
  return BudgetCheck(before, after).run(budgets);
}

}  // namespace heapsnap

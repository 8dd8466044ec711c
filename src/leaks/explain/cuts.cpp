#include "leaks/explain/cuts.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "analysis/release/cut_references.hpp"
#include "leaks/explain/references.hpp"
#include "leaks/judge/policy.hpp"

namespace heapsnap::leaks {
namespace {

constexpr int kMostTries = 4;
constexpr std::size_t kMostCuts = 8;

struct Outcome {
  std::vector<LeakCut> cuts{};
  std::uint64_t freed_count = 0;
  std::uint64_t freed_size = 0;
};

// The cuts of one finding so far, and the heap without them.
class Trial {
 public:
  Trial(const LastSnapshot& last, std::span<const NodeIndex> members, WayFinder& ways, Task& task)
      : last_(last),
        graph_(last.graph()),
        members_(members),
        first_ways_(ways),
        task_(task),
        idled_(graph_.node_count()),
        cut_(last.heap(), task) {}

  const std::vector<LeakCut>& cuts() const { return cuts_; }

  // Cuts what holds the highest of `nodes`. False if the program has no say in any of it.
  bool cut_above(std::span<const NodeIndex> nodes) {
    const std::vector<WayIn> ways = after_ ? WayFinder(graph_, *after_).find(nodes, members_)
                                           : first_ways_.find(nodes, members_);
    const std::vector<Hold> holds = find_holds(last_, tree(), ways, task_);
    bool has_cut = false;
    for (const Hold& hold : holds) {
      if (&hold != holds.data() && is_negligible(static_cast<std::int64_t>(hold.size / 2),
                                                 static_cast<std::int64_t>(holds.front().size))) {
        break;
      }
      if (!hold.text.empty() && !hold.edges.empty()) has_cut = add(hold) || has_cut;
    }
    if (!holds.empty()) {
      const NodeIndex way = holds.front().example;
      remaining_path_ = path_to(last_, tree(), {way, tree().edge(way)}, task_).text;
    }
    return has_cut;
  }

  // The stack of the moment and the runtime's lists keep nothing for long, unless nothing else
  // does.
  Outcome collect() {
    NodeSet members(graph_.node_count());
    for (const NodeIndex node : members_) members.insert(node);
    const auto is_blocked = [&](NodeIndex source, EdgeIndex edge) {
      if (cut_.step_of(source, edge)) return true;
      const NodeType type = graph_.node_types[source];
      if (type != NodeType::native && type != NodeType::synthetic) return false;
      const NodeIndex target = graph_.edge_targets[edge];
      if (members.contains(target) && (leaves_document_ || idled_.contains(target))) return true;
      const Tier tier = edge_tier(graph_, source, edge);
      return (tier == Tier::stack || tier == Tier::record) && last_.tree.edge(target) != edge;
    };
    after_.emplace(graph_, last_.heap().weak_map_pairs(task_), task_,
                   PathTree::Rules{is_blocked, &last_.history.lasting});
    Outcome outcome{cuts_};
    for (const NodeIndex node : graph_.nodes()) {
      if (after_->reaches(node) || last_.tree.tier(node) == Tier::missing) continue;
      ++outcome.freed_count;
      outcome.freed_size += graph_.self_sizes[node];
    }
    return outcome;
  }

  std::vector<NodeIndex> still_held(std::span<const NodeIndex> nodes) const {
    std::vector<NodeIndex> held;
    std::ranges::copy_if(nodes, std::back_inserter(held),
                         [&](NodeIndex node) { return tree().reaches(node); });
    return held;
  }

  /// To the most that the last call of cut_above() had to free.
  const std::string& remaining_path() const { return remaining_path_; }

 private:
  const PathTree& tree() const { return after_ ? *after_ : last_.tree; }

  bool add(const Hold& hold) {
    auto cut = std::ranges::find(cuts_, hold.text, &LeakCut::reference);
    if (cut == cuts_.end()) {
      if (cuts_.size() == kMostCuts) return false;
      const EdgeIndex first = hold.edges.front();
      cut = cuts_.insert(
          cut, {hold.text, 0, graph_.node_ids[graph_.source(first)], graph_.edge_name(first)});
    }
    cut->count += hold.edges.size();
    for (const EdgeIndex edge : hold.edges) cut_.cut_edge(edge, 0);
    for (const NodeIndex node : hold.idled) idled_.insert(node);
    leaves_document_ = leaves_document_ || hold.is_in_document;
    return true;
  }

  const LastSnapshot& last_;
  const Graph& graph_;
  const std::span<const NodeIndex> members_;
  WayFinder& first_ways_;  // in the heap as it is
  Task& task_;
  NodeSet idled_;
  CutReferences cut_;
  std::vector<LeakCut> cuts_;
  bool leaves_document_ = false;
  std::optional<PathTree> after_;
  std::string remaining_path_;
};

std::uint64_t size_of_all(const Graph& graph, std::span<const NodeIndex> nodes) {
  std::uint64_t size = 0;
  for (const NodeIndex node : nodes) size += graph.self_sizes[node];
  return size;
}

}  // namespace

void Cutter::cut(Draft& draft) {
  Leak& leak = draft.leak;
  if (leak.path.steps.empty()) {
    leak.no_cut_reason = "the file does not say what holds it";
    return;
  }
  if (!ways_) ways_.emplace(last_.graph(), last_.tree);
  Trial trial(last_, draft.members, *ways_, task_);
  // The browser keeps some objects for as long as they have listeners.
  std::vector<NodeIndex> listeners;
  std::ranges::copy_if(draft.members, std::back_inserter(listeners), [&](NodeIndex node) {
    return last_.traits.role(node) == Role::registration;
  });
  bool has_cut = trial.cut_above(draft.pile.empty() ? draft.members : draft.pile) ||
                 trial.cut_above(listeners);
  if (has_cut && passes_left_ == 0) {
    leak.cuts = trial.cuts();
    return;
  }

  const std::uint64_t all_size = size_of_all(last_.graph(), draft.members);
  const std::uint64_t leaked_size =
      std::min(all_size, static_cast<std::uint64_t>(leak.growth_size));
  std::optional<Outcome> best;
  for (int tries = 0; has_cut && tries < kMostTries && passes_left_ > 0; ++tries) {
    --passes_left_;
    Outcome outcome = trial.collect();
    // A further cut must earn its place.
    if (!best || !is_negligible(static_cast<std::int64_t>(outcome.freed_size - best->freed_size),
                                leak.growth_size)) {
      best = std::move(outcome);
    }
    const std::vector<NodeIndex> held = trial.still_held(draft.members);
    // A few may well be in use, and so is the work in flight among them.
    if (4 * (all_size - size_of_all(last_.graph(), held)) >= 3 * leaked_size) break;
    has_cut = trial.cut_above(held) || trial.cut_above(trial.still_held(listeners));
  }
  if (!best) {
    leak.no_cut_reason =
        "no reference of the program's holds it; close or drain " + trial.remaining_path();
  } else if (static_cast<double>(best->freed_size) <
             kPolicy.least_freed_share * static_cast<double>(leak.growth_size)) {
    leak.no_cut_reason = "no reference of the program's frees it, because it is also held by " +
                         trial.remaining_path();
  } else {
    leak.cuts = std::move(best->cuts);
    leak.freed_count = best->freed_count;
    leak.freed_size = best->freed_size;
  }
}

}  // namespace heapsnap::leaks

#include "leaks/explain/cuts.hpp"

#include <algorithm>
#include <optional>
#include <ranges>
#include <span>
#include <vector>

#include "analysis/release/cut_references.hpp"
#include "leaks/explain/references.hpp"
#include "leaks/judge/policy.hpp"

namespace heapsnap::leaks {
namespace {

constexpr int kMostTries = 4;
constexpr std::size_t kMostCuts = 8;

NodeSet set_of(const Graph& graph, std::span<const NodeIndex> nodes) {
  NodeSet set(graph.node_count());
  for (const NodeIndex node : nodes) set.insert(node);
  return set;
}

// The cuts of one finding so far, and the heap without them.
class Trial {
 public:
  Trial(const LastSnapshot& last, Draft& draft, Task& task)
      : last_(last),
        graph_(last.graph()),
        leak_(draft.leak),
        task_(task),
        members_(set_of(graph_, draft.members)),
        idled_(graph_.node_count()),
        cut_(last.heap(), task) {}

  // Cuts what holds the highest of `nodes`. False if the program has no say in any of it.
  bool cut_above(std::span<const NodeIndex> nodes) {
    const std::vector<Hold> holds = find_holds(last_, tree(), ways_in(nodes), task_);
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
  void collect() {
    const auto is_blocked = [&](NodeIndex source, EdgeIndex edge) {
      if (cut_.step_of(source, edge)) return true;
      const NodeType type = graph_.node_types[source];
      if (type != NodeType::native && type != NodeType::synthetic) return false;
      const NodeIndex target = graph_.edge_targets[edge];
      if (members_.contains(target) && (leaves_document_ || idled_.contains(target))) return true;
      const Tier tier = edge_tier(graph_, source, edge);
      return (tier == Tier::stack || tier == Tier::record) && last_.tree.edge(target) != edge;
    };
    after_.emplace(graph_, last_.heap().weak_map_pairs(task_), task_,
                   PathTree::Rules{is_blocked, &last_.history.lasting});
    leak_.freed_count = leak_.freed_size = 0;
    for (const NodeIndex node : graph_.nodes()) {
      if (after_->reaches(node) || last_.tree.tier(node) == Tier::missing) continue;
      ++*leak_.freed_count;
      *leak_.freed_size += graph_.self_sizes[node];
    }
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

  std::vector<WayIn> ways_in(std::span<const NodeIndex> nodes) const {
    const NodeSet chosen = set_of(graph_, nodes);
    NodeColumn<std::uint32_t> way_of(graph_.node_count());  // a position plus one
    std::vector<WayIn> ways;
    for (const NodeIndex node : tree().order() | std::views::drop(1)) {
      if (!chosen.contains(node) && !members_.contains(node)) continue;
      way_of[node] = way_of[tree().parent(node)];
      if (way_of[node] == 0 && chosen.contains(node)) {
        ways.push_back({node, 1});
        way_of[node] = static_cast<std::uint32_t>(ways.size());
      }
      if (way_of[node] != 0) ways[way_of[node] - 1].size += graph_.self_sizes[node];
    }
    return ways;
  }

  bool add(const Hold& hold) {
    auto cut = std::ranges::find(leak_.cuts, hold.text, &LeakCut::reference);
    if (cut == leak_.cuts.end()) {
      if (leak_.cuts.size() == kMostCuts) return false;
      const EdgeIndex first = hold.edges.front();
      cut = leak_.cuts.insert(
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
  Leak& leak_;
  Task& task_;
  const NodeSet members_;
  NodeSet idled_;
  CutReferences cut_;
  bool leaves_document_ = false;
  std::optional<PathTree> after_;
  std::string remaining_path_;
};

std::uint64_t size_of_all(const Graph& graph, std::span<const NodeIndex> nodes) {
  std::uint64_t size = 0;
  for (const NodeIndex node : nodes) size += graph.self_sizes[node];
  return size;
}

bool is_enough(std::uint64_t part, double whole) {
  return static_cast<double>(part) >= kPolicy.least_freed_share * whole;
}

}  // namespace

void Cutter::cut(Draft& draft) {
  Leak& leak = draft.leak;
  if (leak.path.steps.empty()) {
    leak.no_cut_reason = "the file does not say what holds it";
    return;
  }
  Trial trial(last_, draft, task_);
  // The browser keeps some objects for as long as they have listeners.
  std::vector<NodeIndex> listeners;
  std::ranges::copy_if(draft.members, std::back_inserter(listeners), [&](NodeIndex node) {
    return last_.traits.role(node) == Role::registration;
  });
  bool has_cut = trial.cut_above(draft.pile.empty() ? draft.members : draft.pile) ||
                 trial.cut_above(listeners);
  if (has_cut && passes_left_ == 0) return;

  const std::uint64_t all_size = size_of_all(last_.graph(), draft.members);
  std::vector<LeakCut> best_cuts;
  std::optional<std::uint64_t> best_count;
  std::optional<std::uint64_t> best_size;
  for (int tries = 0; has_cut && tries < kMostTries && passes_left_ > 0; ++tries) {
    --passes_left_;
    trial.collect();
    // A further cut must earn its place.
    const auto more = static_cast<std::int64_t>(*leak.freed_size - best_size.value_or(0));
    if (!best_size || !is_negligible(more, leak.growth_size)) {
      best_cuts = leak.cuts;
      best_count = leak.freed_count;
      best_size = leak.freed_size;
    }
    const std::vector<NodeIndex> held = trial.still_held(draft.members);
    // A few may well be in use, and so is the work in flight among them.
    const std::uint64_t leaked_size =
        std::min(all_size, static_cast<std::uint64_t>(leak.growth_size));
    if (4 * (all_size - size_of_all(last_.graph(), held)) >= 3 * leaked_size) break;
    has_cut = trial.cut_above(held) || trial.cut_above(trial.still_held(listeners));
  }
  if (!best_size || !is_enough(*best_size, static_cast<double>(leak.growth_size))) {
    leak.no_cut_reason =
        (best_size ? "no reference of the program's frees it, because it is also held by "
                   : "no reference of the program's holds it; close or drain ") +
        trial.remaining_path();
    best_cuts.clear();
    best_count = best_size = std::nullopt;
  }
  leak.cuts = std::move(best_cuts);
  leak.freed_count = best_count;
  leak.freed_size = best_size;
}

}  // namespace heapsnap::leaks

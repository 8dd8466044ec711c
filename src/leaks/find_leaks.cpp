#include <algorithm>
#include <memory>
#include <tuple>
#include <utility>

#include "analysis/compare/id_matching.hpp"
#include "heapsnap/error.hpp"
#include "heapsnap/leaks.hpp"
#include "leaks/census.hpp"
#include "leaks/cuts.hpp"
#include "leaks/findings.hpp"
#include "leaks/ignore_rules.hpp"
#include "leaks/last_snapshot.hpp"
#include "leaks/matching.hpp"
#include "leaks/suspects.hpp"
#include "leaks/verdict.hpp"

namespace heapsnap {
namespace leaks {
namespace {

// A process's size wanders by less than this.
constexpr std::int64_t kLeastOutsideRise = 2'000'000;

// An earlier snapshot, matched with the last.
struct EarlierSnapshot {
  EarlierSnapshot(Snapshot loaded, const Snapshot& last, const Traits& last_traits, Task& task)
      : snapshot(std::move(loaded)), traits(snapshot.graph(), task) {
    task.begin("matching snapshots");
    is_matched_by_id = !why_ids_are_unrelated(snapshot.heap(), last.heap(), task);
    partners = is_matched_by_id
                   ? match_by_id(snapshot.heap(), traits, last.heap(), last_traits, task)
                   : match_by_structure(traits, last_traits, task);
  }

  Snapshot snapshot;
  Traits traits;
  bool is_matched_by_id = false;
  Partners partners;
};

// The first round is left out, because a process keeps some of what its first snapshot took.
double outside_size_per_round(const std::vector<std::uint64_t>& process_sizes,
                              const std::vector<std::uint64_t>& heap_sizes) {
  if (process_sizes.size() < 4) return 0;
  Figures outside;
  for (std::size_t at = 1; at < process_sizes.size(); ++at) {
    outside.push_back(static_cast<std::int64_t>(process_sizes[at] - heap_sizes[at]));
  }
  if (trend_of(outside, kLeastOutsideRise).shape != Trend::Shape::rising) return 0;
  return static_cast<double>(growth(outside)) / static_cast<double>(outside.size() - 1);
}

class LeakSearch {
 public:
  LeakSearch(std::size_t count, const SnapshotLoader& load, const LeakOptions& options)
      : count_(count),
        load_(load),
        options_(options),
        snapshot_(load(count - 1)),
        task_(snapshot_.heap().options()) {
    report_.names.resize(count);
    report_.total_sizes.resize(count);
    note(count - 1, snapshot_);
  }

  LeakReport run() && {
    count_ == 1 ? search_one() : search_series();
    if (count_ >= 3) report_.verdict = report_.leaks.empty() ? Verdict::no_leak : Verdict::leak;
    report_.outside_size_per_round =
        outside_size_per_round(options_.process_sizes, report_.total_sizes);
    return std::move(report_);
  }

 private:
  void note(std::size_t position, const Snapshot& snapshot) {
    report_.names[position] = snapshot.name();
    report_.total_sizes[position] = snapshot.graph().total_self_size;
  }

  void search_one() {
    task_.begin("looking for suspects");
    LastSnapshot only(snapshot_, Traits(snapshot_.graph(), task_), History(snapshot_.graph()),
                      task_);
    file(only, draft_suspects(only, task_));
  }

  void search_series() {
    Traits traits(snapshot_.graph(), task_);
    auto earlier = std::make_unique<EarlierSnapshot>(load_(0), snapshot_, traits, task_);
    History history(earlier->traits, traits, earlier->partners, task_);
    last_old_id_ = earlier->is_matched_by_id ? earlier->snapshot.last_id() : 0;
    LastSnapshot last(snapshot_, std::move(traits), std::move(history), task_);
    Census census(count_, last.places);
    census.count({count_ - 1, last.traits, last.tree, last.history.lasting, nullptr, 0}, task_);
    for (std::size_t position = 0; position + 1 < count_; ++position) {
      if (!earlier) {
        earlier = std::make_unique<EarlierSnapshot>(load_(position), snapshot_, last.traits, task_);
      }
      count_earlier(position, *earlier, last, census);
      earlier.reset();
    }
    task_.begin("naming leaks");
    file(last, draft_findings(last, census,
                              find_growing_groups(census, report_.matched_by_id, task_), task_));
  }

  void count_earlier(std::size_t position, const EarlierSnapshot& earlier, const LastSnapshot& last,
                     Census& census) {
    task_.begin("finding holders");
    note(position, earlier.snapshot);
    report_.matched_by_id = report_.matched_by_id && earlier.is_matched_by_id;
    const Graph& graph = earlier.snapshot.graph();
    NodeSet lasting(graph.node_count());
    for (const NodeIndex node : graph.nodes()) {
      const NodeIndex partner = earlier.partners[node];
      lasting.insert_if(node, partner != kNoNode && last.history.lasting.contains(partner));
    }
    const HoldingTree tree = grow_holding_tree(
        earlier.traits, earlier.snapshot.heap().weak_map_pairs(task_), lasting, task_);
    census.count({position, earlier.traits, tree, lasting, &earlier.partners, last_old_id_}, task_);
  }

  void file(LastSnapshot& last, std::vector<Draft> drafts) {
    std::ranges::sort(drafts, [](const Draft& a, const Draft& b) {
      return std::tie(b.leak.growth_size, a.leak.fingerprint, a.leak.reason) <
             std::tie(a.leak.growth_size, b.leak.fingerprint, b.leak.reason);
    });
    Cutter cutter(last, task_);
    for (Draft& draft : drafts) {
      const auto rule = std::ranges::find_if(options_.ignore, [&](const std::string& each) {
        return is_ignored_by(each, draft.leak);
      });
      if (!draft.is_excused && rule != options_.ignore.end()) {
        draft.is_excused = true;
        draft.leak.reason = "matches the ignore rule " + *rule;
      }
      if (!draft.is_excused) cutter.cut(draft);
      (draft.is_excused ? report_.ignored : report_.leaks).push_back(std::move(draft.leak));
    }
  }

  const std::size_t count_;
  const SnapshotLoader& load_;
  const LeakOptions& options_;
  const Snapshot snapshot_;  ///< the last
  Task task_;
  std::uint64_t last_old_id_ = 0;
  LeakReport report_;
};

}  // namespace
}  // namespace leaks

std::string_view to_string(Evidence evidence) {
  constexpr std::string_view kNames[] = {"suspect", "growth", "moderate", "strong"};
  return kNames[raw(evidence)];
}

std::string_view to_string(Verdict verdict) {
  constexpr std::string_view kNames[] = {"undecided", "no leak", "leak"};
  return kNames[raw(verdict)];
}

LeakReport find_leaks(std::size_t count, const SnapshotLoader& load, const LeakOptions& options) {
  if (count == 0) throw UsageError("finding leaks needs at least one snapshot");
  if (!options.process_sizes.empty() && options.process_sizes.size() != count) {
    throw UsageError("there must be one process size for each snapshot, or none");
  }
  return leaks::LeakSearch(count, load, options).run();
}

LeakReport find_leaks(const Series& series, const LeakOptions& options) {
  return find_leaks(series.size(), [&](std::size_t at) { return series.load(at); }, options);
}

LeakReport find_leaks(std::span<const Snapshot> snapshots, const LeakOptions& options) {
  return find_leaks(snapshots.size(), [&](std::size_t at) { return snapshots[at]; }, options);
}

}  // namespace heapsnap

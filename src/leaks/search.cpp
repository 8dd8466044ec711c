#include "leaks/search.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <ranges>
#include <tuple>
#include <utility>

#include "analysis/compare/id_matching.hpp"
#include "leaks/census/census.hpp"
#include "leaks/census/last_snapshot.hpp"
#include "leaks/census/matching.hpp"
#include "leaks/explain/cuts.hpp"
#include "leaks/explain/examples.hpp"
#include "leaks/explain/findings.hpp"
#include "leaks/explain/fingerprint.hpp"
#include "leaks/explain/suspects.hpp"
#include "leaks/judge/ignore_rules.hpp"
#include "leaks/judge/verdict.hpp"
#include "sources/sites.hpp"

namespace heapsnap::leaks {
namespace {

// Reading ahead holds a third snapshot, which for larger heaps costs more than it saves.
constexpr std::size_t kMostNodesToReadAhead = 10'000'000;

// An earlier snapshot, with what can be learnt of it while another is being counted.
struct EarlierSnapshot {
  EarlierSnapshot(Snapshot loaded, const Snapshot& last, Task& task)
      : snapshot(std::move(loaded)),
        traits(snapshot.graph(), task),
        is_matched_by_id(!why_ids_are_unrelated(snapshot.heap(), last.heap(), task)) {
    snapshot.heap().weak_map_pairs(task);
  }

  Partners match(const Snapshot& last, const Traits& last_traits, Task& task) const {
    task.begin("matching snapshots");
    return is_matched_by_id ? match_by_id(snapshot.heap(), traits, last.heap(), last_traits, task)
                            : match_by_structure(traits, last_traits, task);
  }

  Snapshot snapshot;
  Traits traits;
  bool is_matched_by_id;
};

class LeakSearch {
 public:
  LeakSearch(std::size_t count, const SnapshotLoader& load, const LeakOptions& options)
      : count_(count),
        load_(load),
        rules_(options.ignore),
        sources_(options.sources),
        shows_values_(options.values),
        snapshot_(load(count - 1)),
        task_(snapshot_.heap().options()) {
    report_.names.resize(count);
    report_.total_sizes.resize(count);
    stamps_.resize(count);
    add_snapshot(count - 1, snapshot_, true);
  }

  SearchResult run() && {
    count_ == 1 ? search_one() : search_series();
    add_allocation_stacks(snapshot_, report_.leaks, task_);
    add_allocation_stacks(snapshot_, report_.ignored, task_);
    add_sites(snapshot_.heap(), report_.leaks, sources_, task_);
    if (shows_values_) add_samples(snapshot_.heap(), report_.leaks, task_);
    report_.verdict = verdict();
    // Beyond the reader's, warnings take an analysis, and concern only the paths that are shown.
    for (const std::string& warning :
         snapshot_.warnings() | std::views::drop(snapshot_.reader_warnings().size())) {
      report_.warnings.push_back(snapshot_.name() + ": " + warning);
    }
    return {std::move(report_), std::move(stamps_)};
  }

 private:
  Verdict verdict() const {
    if (count_ < 3) return Verdict::undecided;
    if (!report_.leaks.empty()) return Verdict::leak;
    // The leak may be in what a salvaged file lacks.
    return has_partial_ ? Verdict::undecided : Verdict::no_leak;
  }

  void add_snapshot(std::size_t position, const Snapshot& snapshot, bool has_related_ids) {
    stamps_[position] = stamp_of(snapshot, has_related_ids);
    for (const std::string& warning : snapshot.reader_warnings()) {
      report_.warnings.push_back(snapshot.name() + ": " + warning);
    }
    has_partial_ = has_partial_ || snapshot.graph().is_partial;
    report_.names[position] = snapshot.name();
    report_.total_sizes[position] = snapshot.graph().total_self_size;
  }

  void search_one() {
    task_.begin("looking for suspects");
    LastSnapshot only(snapshot_, Traits(snapshot_.graph(), task_), History(snapshot_.graph()),
                      task_);
    add_findings(only, draft_suspects(only, task_));
  }

  // Does `work`, and reads the snapshot at `position` unless that is the last.
  std::unique_ptr<EarlierSnapshot> read_during(std::size_t position,
                                               const std::function<void()>& work) {
    std::unique_ptr<EarlierSnapshot> next;
    const auto read = [&] {
      if (position + 1 == count_) return;
      next = std::make_unique<EarlierSnapshot>(load_(position), snapshot_, task_);
    };
    if (task_.threads() > 1 && snapshot_.graph().node_count() <= kMostNodesToReadAhead) {
      task_.together({read, work});
    } else {
      work();
      read();
    }
    return next;
  }

  void search_series() {
    const Heap& heap = snapshot_.heap();
    std::optional<Traits> traits;
    std::optional<LastSnapshot> last;
    std::optional<Census> census;
    std::unique_ptr<EarlierSnapshot> next = read_during(0, [&] {
      heap.id_index(task_);
      traits.emplace(snapshot_.graph(), task_);
      heap.weak_map_pairs(task_);
      heap.warnings(task_);
    });
    for (std::size_t position = 0; next; ++position) {
      add_snapshot(position, next->snapshot, next->is_matched_by_id);
      report_.matched_by_id = report_.matched_by_id && next->is_matched_by_id;
      next = read_during(position + 1, [&] {
        const std::unique_ptr<EarlierSnapshot> earlier = std::exchange(next, nullptr);
        const Partners partners = earlier->match(snapshot_, last ? last->traits : *traits, task_);
        if (!last) {
          History history(earlier->traits, *traits, partners, task_);
          last.emplace(snapshot_, std::move(*traits), std::move(history), task_);
          census.emplace(count_, *last, task_);
        }
        census->count({position, earlier->snapshot.heap(), earlier->traits, partners,
                       earlier->is_matched_by_id},
                      task_);
      });
    }
    conclude(last.value(), census.value());
  }

  void conclude(LastSnapshot& last, const Census& census) {
    task_.begin("naming leaks");
    Judgement judgement = judge(last, census, task_);
    Findings findings = draft_findings(last, census, std::move(judgement.growths), task_);
    add_findings(last, std::move(findings.drafts));

    LeakAccount& account = report_.account;
    account.growth =
        static_cast<std::int64_t>(report_.total_sizes.back() - report_.total_sizes.front());
    for (const Leak& leak : report_.leaks) account.leaks += leak.growth_size;
    for (const Leak& leak : report_.ignored) account.ignored += leak.growth_size;
    account.engine = judgement.engine_growth;
    account.unexplained = findings.unexplained_size;
  }

  void add_findings(const LastSnapshot& last, std::vector<Draft> drafts) {
    std::ranges::sort(drafts, [](const Draft& a, const Draft& b) {
      return std::tie(b.leak.growth_size, a.leak.fingerprint, a.leak.reason) <
             std::tie(a.leak.growth_size, b.leak.fingerprint, b.leak.reason);
    });
    Cutter cutter(last, task_);
    for (Draft& draft : drafts) {
      const auto rule = std::ranges::find_if(rules_, [&](const std::string& each) {
        const auto is_rule = [&](Hash alias) { return fingerprint_text(alias) == each; };
        return is_ignored_by(each, draft.leak) || std::ranges::any_of(draft.aliases, is_rule);
      });
      if (!draft.is_excused && rule != rules_.end()) {
        draft.is_excused = true;
        draft.leak.reason = "matches the ignore rule " + *rule;
      }
      if (!draft.is_excused) cutter.cut(draft);
      (draft.is_excused ? report_.ignored : report_.leaks).push_back(std::move(draft.leak));
    }
  }

  const std::size_t count_;
  const SnapshotLoader& load_;
  const std::span<const std::string> rules_;
  const SourceOptions& sources_;
  const bool shows_values_;
  const Snapshot snapshot_;  ///< the last
  Task task_;
  LeakReport report_;
  std::vector<Stamp> stamps_;
  bool has_partial_ = false;
};

}  // namespace

SearchResult search(std::size_t count, const SnapshotLoader& load, const LeakOptions& options) {
  return LeakSearch(count, load, options).run();
}

}  // namespace heapsnap::leaks

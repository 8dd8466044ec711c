#include "leaks/judge/verdict.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>

#include "leaks/judge/policy.hpp"

namespace heapsnap::leaks {
namespace {

// Whether a gain is large enough for a leak, and if so its trend.
std::optional<Trend> notable_trend(const Gain& gain) {
  const auto factor = [](const Trend& trend) {
    return trend.skips && trend.rising_rounds < 3 ? kPolicy.thin_evidence_factor : 1;
  };
  const Trend by_count = trend_of(gain.counts);
  if (by_count.typical_rise >= factor(by_count) * kPolicy.least_count) return by_count;
  const Trend by_size = trend_of(gain.sizes, kPolicy.least_even_size);
  const bool is_large = by_size.typical_rise >= factor(by_size) * kPolicy.least_size;
  return is_large || by_size.is_steady ? std::optional(by_size) : std::nullopt;
}

class Judge {
 public:
  Judge(const LastSnapshot& last, const Census& census)
      : last_(last), census_(census), counted_holders_(last.graph().node_count()) {
    for (const Cell& cell : census.cells()) {
      if (is_draining(cell.tally)) drained_by_kind_[cell.kind].add(cell.tally);
    }
  }

  Judgement run(Task& task) && {
    result_.engine_growth = census_.engine_growth();
    for (std::uint32_t group = 0; group < census_.groups().size(); ++group) {
      task.poll(group);
      judge_group(group);
    }
    return std::move(result_);
  }

 private:
  const Cell& cell(std::uint32_t index) const { return census_.cells()[index]; }

  // With the work in flight among them.
  Gain net_gain(const Growth& piling) const {
    Gain net;
    for (const std::uint32_t each : piling.cells) net.add(whole_gain(cell(each).tally));
    return net;
  }

  static bool is_draining(const Tally& tally) {
    if (tally.gained_count() >= 0) return false;
    return !tally.has_cohorts || tally.samples.size() == 2 || tally.samples.end()[-2].aged > 0;
  }

  // The entries that last, beside those that do not.
  std::int64_t count_elders(const Group& group) {
    if (group.last_entries.empty()) return 0;
    const Graph& graph = last_.graph();
    const Hash shape = last_.traits.shape(group.last_entries.back());
    const auto is_elder = [&](NodeIndex node) {
      return last_.history.lasting.contains(node) && last_.traits.shape(node) == shape;
    };
    std::int64_t elders = 0;
    for (const NodeIndex entry : group.last_entries) {
      const NodeIndex holder = last_.tree.parent(entry);
      if (!counted_holders_.visit(holder)) continue;
      for (const EdgeIndex edge : graph.edges(holder)) {
        elders += is_elder(graph.edge_targets[edge]) ? 1 : 0;
      }
      // The links of a list that come before it.
      for (NodeIndex link = holder;
           link != graph.root && elders < kPolicy.least_elders && is_elder(link);
           link = last_.tree.parent(link)) {
        ++elders;
      }
    }
    return elders;
  }

  Course course_of(const Cell& one, const Group& group, std::int64_t elders) const {
    if (one.measure == Cell::Measure::resized) {
      return trend_of(one.tally.sizes(), kPolicy.least_even_size).course;
    }
    Course course = course_of_counts(one.tally, elders);
    // Where paths shift, the new entries of a cache show under one holder and the old under
    // another.
    if (const auto drained = drained_by_kind_.find(one.kind);
        course == Course::piles_up && drained != drained_by_kind_.end() &&
        -3 * drained->second.gained_count() > 2 * one.tally.gained_count()) {
      Tally everywhere = drained->second;
      everywhere.add(one.tally);
      course = course_of_counts(everywhere, elders);
    }
    if (course == Course::piles_up || one.tally.gained_size() <= 0) return course;
    // A store grows with its entries, and is judged with them if they are nodes.
    const bool is_store = one.role == Role::store;
    if (is_store && group.entries.gained_count() >= kPolicy.least_count) return course;
    const Course by_size =
        course_of_sizes(one.tally, is_store ? kPolicy.least_size : kPolicy.least_even_size);
    return by_size == Course::transient || by_size == Course::slight ? course : by_size;
  }

  void judge_group(std::uint32_t index) {
    const Group& group = census_.groups()[index];
    const std::int64_t elders = count_elders(group);
    const Gain none = Gain::none(census_.rounds());
    Growth piling{index, Course::piles_up, {}, none};
    Growth rest{index, Course::slight, {}, none};
    Gain code = none;
    Gain other_kinds = none;  // that stay, but do not recur
    std::int64_t largest = -1;
    for (const std::uint32_t each : group.cells) {
      const Cell& one = cell(each);
      if (one.measure == Cell::Measure::code) {
        code = whole_gain(one.tally);
        continue;
      }
      const Course course = course_of(one, group, elders);
      rest.gain.add(whole_gain(one.tally));
      if (course == Course::piles_up && one.example != kNoNode) {
        piling.cells.push_back(each);
        const bool is_by_count = course_of_counts(one.tally, elders) == Course::piles_up;
        piling.gain.add(is_by_count ? lasting_gain(one.tally) : whole_gain(one.tally));
      } else if (one.role != Role::store && course >= Course::stopped && course <= Course::recent) {
        other_kinds.add(whole_gain(one.tally));
      }
      if (one.example != kNoNode && one.tally.gained_size() > 0) rest.cells.push_back(each);
      if (one.tally.gained_size() > largest) {
        largest = one.tally.gained_size();
        rest.course = course == Course::piles_up ? Course::slight : course;
      }
    }

    const Course of_entries = course_of_counts(group.entries, elders);
    if (is_full_cache(group, of_entries, rest.gain)) {
      rest.course = Course::evicts;
    } else if (is_leak(piling, other_kinds, rest.gain) ||
               is_bulk(piling, rest, other_kinds, code)) {
      return record_leak(std::move(piling), std::move(rest), code, of_entries);
    } else if (group.entries.gained_count() >= kPolicy.least_count &&
               of_entries != Course::piles_up) {
      rest.course = of_entries;
    } else if (rest.course == Course::slight &&
               2 * growth(other_kinds.sizes) > growth(rest.gain.sizes)) {
      rest.course = Course::set_up;
    }
    result_.engine_growth += growth(code.sizes);
    record_rest(std::move(rest));
  }

  // Its entries may change in kind and size, but only what dwarfs them is pinned by mistake.
  bool is_full_cache(const Group& group, Course of_entries, const Gain& gain) const {
    const std::int64_t first_count = group.entries.samples.front().count;
    if (of_entries != Course::evicts) return false;
    if (group.entries.gained_count() >= kPolicy.least_count) return true;
    std::int64_t first_size = 0;
    for (const std::uint32_t each : group.cells)
      first_size += cell(each).tally.samples.front().size;
    return first_count >= kPolicy.least_cache_entries && growth(gain.sizes) < first_size;
  }

  // A leak adds the same kinds of things again and again, where set-up adds new kinds each time.
  // Sets the trend.
  bool is_leak(Growth& piling, const Gain& other_kinds, const Gain& whole) const {
    if (piling.cells.empty() || growth(piling.gain.sizes) < 0) return false;
    const std::optional<Trend> trend = notable_trend(piling.gain);
    if (!trend) return false;
    piling.trend = *trend;
    if (only_replaces(piling, whole) || may_be_chance(piling)) return false;
    if (census_.groups()[piling.group].custody == Custody::engine && !has_bulk(piling.gain)) {
      return false;
    }
    const auto leads = [&](const Figures Gain::* figures, std::size_t at) {
      const auto rise = [&](const Gain& gain) {
        return (gain.*figures)[at] - (gain.*figures)[at - 1];
      };
      return rise(piling.gain) > 0 && rise(piling.gain) >= rise(other_kinds);
    };
    std::size_t rounds_led = 0;
    for (std::size_t at = 1; at <= census_.rounds(); ++at) {
      rounds_led += leads(&Gain::counts, at) || leads(&Gain::sizes, at) ? 1 : 0;
    }
    return 2 * rounds_led >= trend->rising_rounds;
  }

  // Without cohorts, nothing shows that a few uneven bytes stay.
  bool may_be_chance(const Growth& piling) const {
    const auto lacks_cohorts = [&](std::uint32_t each) {
      return cell(each).measure == Cell::Measure::nodes && !cell(each).tally.has_cohorts;
    };
    return !piling.trend.is_even && !piling.trend.is_steady && census_.rounds() > 1 &&
           trend_of(piling.gain.sizes).typical_rise < kPolicy.least_even_size &&
           std::ranges::all_of(piling.cells, lacks_cohorts);
  }

  // Whether the holder loses about as much of other kinds.
  bool only_replaces(const Growth& piling, const Gain& whole) const {
    const Gain net = net_gain(piling);
    const auto is_offset = [&](const Figures Gain::* figures) {
      return 3 * (growth(net.*figures) - growth(whole.*figures)) > 2 * growth(piling.gain.*figures);
    };
    const bool is_by_count = growth(piling.gain.counts) > 0;
    return is_offset(&Gain::sizes) && (!is_by_count || is_offset(&Gain::counts)) &&
           growth(net.sizes) >= growth(piling.gain.sizes);
  }

  // Much that stays in every round is a leak even if no kind recurs, as with parsed documents that
  // each have keys of their own, or one function a round with a large source.
  bool is_bulk(Growth& piling, const Growth& rest, const Gain& other_kinds,
               const Gain& code) const {
    Gain staying = piling.gain;
    staying.add(other_kinds);
    if (rest.cells.empty()) return false;
    if (!piling.cells.empty()) staying.add(code);
    const Trend trend = trend_of(staying.sizes, kPolicy.bulk_size);
    const bool is_too_short = census_.rounds() < 3 && piling.cells.empty();
    if (trend.course != Course::piles_up || trend.skips || is_too_short ||
        2 * (growth(rest.gain.sizes) + growth(code.sizes)) < growth(staying.sizes)) {
      return false;
    }
    piling = {rest.group, Course::piles_up, piling.cells.empty() ? rest.cells : piling.cells,
              rest.gain, trend};
    return true;
  }

  // The stores, the code and the rarer kinds come with the leak, unless they outweigh it.
  void record_leak(Growth piling, Growth rest, const Gain& code, Course of_entries) {
    std::erase_if(rest.cells, [&](std::uint32_t each) {
      return std::ranges::binary_search(piling.cells, each);
    });
    std::int64_t foreign = 0;
    for (const std::uint32_t each : rest.cells) {
      if (cell(each).role != Role::store) foreign += cell(each).tally.gained_size();
    }
    const bool has_churn =
        net_gain(piling).sizes != piling.gain.sizes && piling.gain.sizes != rest.gain.sizes;
    if (!has_churn && foreign <= growth(piling.gain.sizes) && growth(rest.gain.sizes) >= 0) {
      piling.gain = rest.gain;
    }
    for (std::size_t at = 0; at <= census_.rounds(); ++at) {
      rest.gain.counts[at] -= piling.gain.counts[at];
      rest.gain.sizes[at] -= piling.gain.sizes[at];
    }
    add_figures(piling.gain.sizes, code.sizes);
    piling.is_notable = true;
    result_.growths.push_back(std::move(piling));
    rest.course = has_churn || of_entries == Course::transient ? Course::transient : Course::set_up;
    record_rest(std::move(rest));
  }

  void record_rest(Growth rest) {
    const std::int64_t size = growth(rest.gain.sizes);
    if (size == 0) return;
    if (census_.groups()[rest.group].custody == Custody::engine) {
      result_.engine_growth += size;
      return;
    }
    if (size < 0) rest.course = Course::freed;
    if (size > 0 && rest.course == Course::freed) rest.course = Course::transient;
    const bool has_levelled = rest.course == Course::evicts || rest.course == Course::stopped;
    const std::optional<Trend> trend = has_levelled ? notable_trend(rest.gain) : std::nullopt;
    rest.trend = trend_of(rest.gain.sizes);
    rest.is_notable = !rest.cells.empty() && rest.course != Course::slight &&
                      (size >= kPolicy.least_listed_size ||
                       (trend && trend->course != Course::transient && trend->rising_rounds > 1));
    result_.growths.push_back(std::move(rest));
  }

  const LastSnapshot& last_;
  const Census& census_;
  NodeSet counted_holders_;
  std::unordered_map<Hash, Tally> drained_by_kind_;
  Judgement result_;
};

}  // namespace

bool has_bulk(const Gain& gain) { return trend_of(gain.sizes).typical_rise >= kPolicy.bulk_size; }

Judgement judge(const LastSnapshot& last, const Census& census, Task& task) {
  return Judge(last, census).run(task);
}

}  // namespace heapsnap::leaks

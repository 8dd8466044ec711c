#include "leaks/judge/cohorts.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

#include "leaks/judge/policy.hpp"

namespace heapsnap::leaks {
namespace {

std::int64_t sum_of(std::span<const Sample> samples, std::int64_t Sample::* member) {
  std::int64_t sum = 0;
  for (const Sample& sample : samples) sum += sample.*member;
  return sum;
}

std::int64_t deaths_in(std::span<const Sample> samples) {
  return samples.front().count + sum_of(samples.subspan(1), &Sample::born) - samples.back().count;
}

// The cohorts that have had to outlive a round: all but the first and the last.
std::span<const Sample> tested_cohorts(const Tally& tally) {
  return std::span(tally.samples).subspan(1, tally.samples.size() - 2);
}

// The survivors of the tested cohorts, as they stood at each snapshot but the last.
Figures survivors_of(const Tally& tally) {
  Figures survivors{0};
  for (const Sample& cohort : tested_cohorts(tally)) {
    survivors.push_back(survivors.back() + cohort.kept);
  }
  return survivors;
}

// A total that wanders rises a few times in a row by chance, but not far and not evenly.
Course course_of_totals(const Figures& totals, std::int64_t least_rise) {
  const Trend trend = trend_of(totals, least_rise);
  const auto gain = static_cast<double>(growth(totals));
  const auto stock = static_cast<double>(totals.front());
  const bool stands_out = gain >= kPolicy.least_share_of_stock * stock ||
                          (trend.is_steady && gain >= std::sqrt(stock) / 2);
  return trend.course == Course::piles_up && !stands_out ? Course::transient : trend.course;
}

// A full cache drops an old entry for each new one. One that filled in the last round had dropped
// none before.
bool is_evicting(std::span<const Sample> samples) {
  const Sample& last = samples.back();
  const Sample& before = samples.end()[-2];
  if (before.aged == 0) return false;
  if (is_negligible(std::abs(last.count - before.count), before.aged)) return true;
  return before.aged >= kPolicy.least_count && deaths_in(samples.first(samples.size() - 1)) == 0;
}

// Only the young die: whatever outlived one round is there for good.
Course course_among_work_in_flight(const Tally& tally, std::int64_t elders) {
  const Trend survivors = trend_of(survivors_of(tally));
  if (survivors.rising_rounds == 0) return Course::transient;
  if (tested_cohorts(tally).size() > 1) {
    return survivors.course == Course::recent ? Course::transient : survivors.course;
  }
  // One cohort proves little: a queue has its like, but no elders, and a cache has a fixed length.
  const bool keeps_length = tally.samples[1].count == tally.samples[2].count;
  return elders >= kPolicy.least_count && !keeps_length ? Course::piles_up : Course::transient;
}

// The first cohort has stopped dying, and each later one leaves its like.
bool leaves_residue(const Tally& tally, std::int64_t elders) {
  const std::span<const Sample> cohorts = tested_cohorts(tally);
  const auto is_gone = [](const Sample& cohort) { return cohort.born > 0 && cohort.kept == 0; };
  return cohorts.size() > 1 && elders >= kPolicy.least_elders && tally.gained_count() > 0 &&
         is_negligible(cohorts.back().oldest, cohorts.front().kept) &&
         std::ranges::none_of(cohorts, is_gone);
}

// Some die after a long life, as in a cache whose entries expire.
Course course_among_the_long_lived(const Tally& tally, std::int64_t elders) {
  const std::span<const Sample> cohorts = tested_cohorts(tally);
  // A backlog: the oldest do leave, but ever later.
  const bool is_waiting = cohorts.size() > 1 && cohorts.end()[-2].kept > 0;
  if (is_waiting && trend_of(tally.counts()).is_steady) return Course::piles_up;
  if (leaves_residue(tally, elders)) return Course::piles_up;
  return cohorts.back().aged > 0 ? Course::evicts : Course::transient;
}

}  // namespace

Course course_of_counts(const Tally& tally, std::int64_t elders) {
  const std::span<const Sample> samples = tally.samples;
  if (!tally.has_cohorts || samples.size() == 2) return course_of_totals(tally.counts(), 1);
  if (samples.back().count == 0) return Course::freed;
  // Among slow work, the last round may keep the length by chance.
  const bool rose_before = samples.end()[-2].count - samples.front().count >= kPolicy.least_elders;
  if (is_evicting(samples) && !(rose_before && leaves_residue(tally, elders)))
    return Course::evicts;
  const std::int64_t deaths_a_round = deaths_in(samples) / std::ssize(samples.subspan(1));
  if (is_negligible(deaths_in(samples), tally.gained_count()) ||
      (samples.size() > 3 && is_negligible(deaths_a_round, tally.gained_count()) &&
       is_negligible(samples.end()[-2].aged, samples.back().born))) {
    return trend_of(tally.counts()).course;
  }
  return sum_of(samples, &Sample::aged) == 0 ? course_among_work_in_flight(tally, elders)
                                             : course_among_the_long_lived(tally, elders);
}

Course course_of_sizes(const Tally& tally, std::int64_t least_rise) {
  const Figures sizes = tally.sizes();
  const Trend trend = trend_of(sizes, least_rise);
  // More bytes in more nodes are a matter of their number.
  const Sample& first = tally.samples.front();
  const double of_more_nodes =
      static_cast<double>(tally.gained_count()) * static_cast<double>(first.size);
  if (2 * of_more_nodes > static_cast<double>(growth(sizes)) * static_cast<double>(first.count) ||
      (first.count == 0 && tally.gained_count() > 0)) {
    return Course::transient;
  }
  const bool is_one_large_thing =
      first.count <= 1 && !trend.skips && trend.typical_rise >= kPolicy.bulk_size;
  return is_one_large_thing ? trend.course : course_of_totals(sizes, least_rise);
}

Gain whole_gain(const Tally& tally) {
  Gain gain{tally.counts(), tally.sizes()};
  for (std::int64_t& count : gain.counts) count -= tally.samples.front().count;
  for (std::int64_t& size : gain.sizes) size -= tally.samples.front().size;
  return gain;
}

Gain lasting_gain(const Tally& tally) {
  Gain gain = whole_gain(tally);
  const Sample& last = tally.samples.back();
  if (!tally.has_cohorts || tally.samples.size() == 2 || last.count == 0 ||
      sum_of(tally.samples, &Sample::aged) != 0 || deaths_in(tally.samples) == 0) {
    return gain;
  }
  // Nothing tells which of the last cohort will stay, so the net gain stands if it is plausible.
  Figures survivors = survivors_of(tally);
  const std::int64_t most = std::ranges::max(tested_cohorts(tally), {}, &Sample::kept).kept;
  survivors.push_back(
      std::clamp(gain.counts.back(), survivors.back(), survivors.back() + 2 * most));
  const double mean_size = static_cast<double>(last.size) / static_cast<double>(last.count);
  for (std::size_t at = 0; at < survivors.size(); ++at) {
    if (survivors[at] == gain.counts[at]) continue;
    gain.counts[at] = survivors[at];
    gain.sizes[at] = std::llround(mean_size * static_cast<double>(survivors[at]));
  }
  return gain;
}

}  // namespace heapsnap::leaks

#include "leaks/judge/trend.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <numeric>

#include "heapsnap/index_types.hpp"
#include "leaks/judge/policy.hpp"

namespace heapsnap::leaks {
namespace {

bool passes_t_test(const Figures& rises) {
  const auto rounds = static_cast<double>(rises.size());
  const double mean = static_cast<double>(std::reduce(rises.begin(), rises.end())) / rounds;
  double squares = 0;
  for (const std::int64_t rise : rises) squares += std::pow(static_cast<double>(rise) - mean, 2);
  const double t = kPolicy.steady_t[std::min(rises.size() - 2, std::size(kPolicy.steady_t) - 1)];
  return mean >= t * std::sqrt(squares / (rounds - 1) / rounds);
}

// Whether the series ends in a longer pause than any that it recovered from, or dwindles away.
bool has_stopped(const Figures& rises, std::int64_t least_rise) {
  std::size_t pause = 0;
  std::size_t longest_pause = rises.size() >= kPolicy.rounds_that_allow_a_lull ? 1 : 0;
  bool has_risen = false;
  for (const std::int64_t rise : rises) {
    if (rise < least_rise) {
      ++pause;
      continue;
    }
    if (has_risen) longest_pause = std::max(longest_pause, pause);
    has_risen = true;
    pause = 0;
  }
  const std::int64_t before_last = rises.end()[-2];
  const bool dwindles =
      std::ranges::is_sorted(rises, std::greater{}) && is_negligible(rises.back(), rises.front()) &&
      2 * rises.back() < before_last && (rises.size() == 2 || 2 * before_last < rises.front());
  return pause > longest_pause || dwindles;
}

}  // namespace

std::string_view reason_for(Course course) {
  constexpr std::string_view kReasons[] = {
      "",
      "levelled off: the oldest make room for the new, as in a full cache",
      "grew and then levelled off, as a cache does when it fills",
      "grew in a step or two, as set-up does; a longer series would show a slow leak",
      "is new in the last round, so a longer series must show whether it stays",
      "comes and goes, as work in flight does",
      "was there at the start, and has been freed",
      "grows too slowly to judge",
  };
  return kReasons[raw(course)];
}

Trend trend_of(const Figures& figures, std::int64_t least_rise) {
  Figures rises;
  for (std::size_t at = 1; at < figures.size(); ++at)
    rises.push_back(figures[at] - figures[at - 1]);
  Figures gains = rises;
  std::ranges::sort(gains);
  const std::int64_t losses = -std::reduce(gains.begin(), std::ranges::lower_bound(gains, 0));
  const std::int64_t least_trickle = std::max(least_rise, kPolicy.least_count);
  const auto trickling_rounds = gains.end() - std::ranges::lower_bound(gains, least_trickle);
  // The largest rise may be a set-up, so the next largest gives the scale.
  if (gains.size() > 1) {
    const double trickle = kPolicy.negligible_share * static_cast<double>(gains.end()[-2]);
    least_rise = std::max(least_rise, static_cast<std::int64_t>(trickle));
  }
  gains.erase(gains.begin(), std::ranges::lower_bound(gains, least_rise));
  if (growth(figures) < 0) return {Course::freed};
  if (gains.empty()) return {Course::slight};

  Trend trend{Course::piles_up, gains.size(), gains[(gains.size() - 1) / 2],
              gains.size() < rises.size()};
  if (rises.size() == 1) return trend;
  trend.is_even =
      static_cast<double>(gains.back()) <= kPolicy.even_ratio * static_cast<double>(gains.front());
  trend.is_steady = !trend.skips && passes_t_test(rises);
  const bool ends_rising = rises.back() >= least_rise;
  // Two steps may be two set-ups, unless the series is too short for more or they are its end.
  const bool is_steps = gains.size() == 2 && trickling_rounds <= 2 &&
                        rises.size() >= kPolicy.rounds_that_allow_a_lull &&
                        !(ends_rising && rises.end()[-2] >= least_rise);
  // Little traffic is not a stop: a cache's last misses grow fewer.
  const bool keeps_trickling =
      rises.back() >= least_trickle && kPolicy.even_ratio * static_cast<double>(rises.back()) >=
                                           static_cast<double>(rises.end()[-2]);
  if (!is_negligible(losses / static_cast<std::int64_t>(gains.size()), growth(figures))) {
    trend.course = Course::transient;
  } else if (gains.size() == 1) {
    trend.course = ends_rising ? Course::recent : Course::set_up;
  } else if (!keeps_trickling && has_stopped(rises, least_rise)) {
    trend.course = Course::stopped;
  } else if (is_steps) {
    trend.course = Course::set_up;
  }
  return trend;
}

}  // namespace heapsnap::leaks

// Judges a figure that was taken once per snapshot.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "leaks/census/tally.hpp"

namespace heapsnap::leaks {

/// What became of some objects over the series. Only the first is a leak.
enum class Course : std::uint8_t {
  piles_up,
  evicts,
  stopped,
  set_up,
  recent,
  transient,
  freed,
  slight,  ///< too little to tell
};

/// Why growth that takes this course is no leak.
std::string_view reason_for(Course course);

struct Trend {
  Course course = Course::slight;
  std::size_t rising_rounds = 0;
  std::int64_t typical_rise = 0;  ///< the median of the rounds that rose
  bool skips = false;             ///< some round did not rise
  bool is_even = false;           ///< the rounds that rose did so alike
  bool is_steady = false;         ///< all rose, and too much alike for chance
};

/// A round rises if it adds at least `least_rise`. There must be two figures or more.
Trend trend_of(const Figures& figures, std::int64_t least_rise = 1);

}  // namespace heapsnap::leaks

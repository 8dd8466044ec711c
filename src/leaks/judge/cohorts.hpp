// Judges some objects by their cohorts. They pile up if what each round added is still there, and
// the oldest are not dying to make room.
#pragma once

#include <cstddef>
#include <cstdint>

#include "leaks/census/tally.hpp"
#include "leaks/judge/trend.hpp"

namespace heapsnap::leaks {

/// By their number. `elders` is how many of their holder's entries last through the whole series.
Course course_of_counts(const Tally& tally, std::int64_t elders);

/// By their bytes, for what is replaced by ever larger copies or grows in place.
Course course_of_sizes(const Tally& tally, std::int64_t least_rise);

/// Figures that start at 0.
struct Gain {
  static Gain none(std::size_t rounds) { return {Figures(rounds + 1), Figures(rounds + 1)}; }

  Figures counts;
  Figures sizes;

  void add(const Gain& other) {
    add_figures(counts, other.counts);
    add_figures(sizes, other.sizes);
  }
};

Gain whole_gain(const Tally& tally);
/// As whole_gain(), less the rise and fall of work in flight among objects that pile up.
Gain lasting_gain(const Tally& tally);

}  // namespace heapsnap::leaks

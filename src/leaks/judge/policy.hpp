// Every value that a verdict depends on. None assumes that the rounds are of one size.
#pragma once

#include <cstddef>
#include <cstdint>

namespace heapsnap::leaks {

struct Policy {
  // How much a holder must gain in a typical round.

  /// One or two nodes a round is what counters, interned names and lazy fields come to.
  std::int64_t least_count = 3;
  /// Fewer nodes than that count from this size, which no number or name has,
  std::int64_t least_size = 1024;
  /// or from this one if every round adds the same.
  std::int64_t least_even_size = 256;
  /// Two rounds among quiet ones may be a pool that follows its load, so they need this much more.
  std::int64_t thin_evidence_factor = 3;
  /// Runtimes fill caches of their own by tens of kilobytes. From this size, growth needs neither
  /// objects of the program's nor a recurring kind to be a leak.
  std::int64_t bulk_size = 50'000;

  // What counts as a change.

  /// Beside another amount, this share of it is nothing: a trickle after a stop, or a stray death.
  double negligible_share = 0.05;
  /// Rounds within this ratio of each other are even, which is strong evidence.
  double even_ratio = 1.35;
  /// A figure that merely wanders is taken for a rising one this seldom: Student's t for a chance
  /// of 1 in 200, by the number of rounds from two up.
  double steady_t[8] = {63.7, 9.92, 5.84, 4.60, 4.03, 3.71, 3.50, 3.36};
  /// Where totals are all that is known, an uneven gain must be this share of what was there.
  double least_share_of_stock = 0.25;
  /// From this many rounds, one quiet round is a lull in the traffic, and a stop takes two.
  std::size_t rounds_that_allow_a_lull = 4;

  // Telling caches from leaks.

  /// So many entries that outlast the series, none of which dies late, are not there by chance.
  std::int64_t least_elders = 10;
  /// Fewer entries are the parts of one object, and no cache.
  std::int64_t least_cache_entries = 8;

  // Reporting.

  /// Growth that is no leak is listed from this size, which a reader would ask about.
  std::int64_t least_listed_size = 10'000;
  /// A cut that frees less of a leak's growth than this would send its reader the wrong way.
  double least_freed_share = 0.6;
  /// A process's size wanders by less than this in a round.
  std::int64_t least_outside_size = 2'000'000;
};

inline constexpr Policy kPolicy;

inline bool is_negligible(std::int64_t amount, std::int64_t beside) {
  return static_cast<double>(amount) <= kPolicy.negligible_share * static_cast<double>(beside);
}

}  // namespace heapsnap::leaks

// What is known, snapshot by snapshot, about some nodes that do not last.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace heapsnap::leaks {

/// A figure at each snapshot.
using Figures = std::vector<std::int64_t>;

inline std::int64_t growth(const Figures& figures) { return figures.back() - figures.front(); }

inline void add_figures(Figures& sum, const Figures& more) {
  sum.resize(more.size());
  for (std::size_t at = 0; at < more.size(); ++at) sum[at] += more[at];
}

/// The nodes at one snapshot. Those first seen in it are its *cohort*.
struct Sample {
  std::int64_t count = 0;
  std::int64_t size = 0;
  std::int64_t born = 0;    ///< the cohort
  std::int64_t kept = 0;    ///< those of the cohort that are in the last snapshot too
  std::int64_t aged = 0;    ///< of earlier cohorts, and gone by the last snapshot
  std::int64_t oldest = 0;  ///< of the first cohort, and gone by the last snapshot
};

struct Tally {
  std::vector<Sample> samples;
  bool has_cohorts = true;  ///< false if the nodes cannot be followed; then only totals are known

  Figures figures(std::int64_t Sample::* member) const {
    Figures result;
    result.reserve(samples.size());
    for (const Sample& sample : samples) result.push_back(sample.*member);
    return result;
  }
  Figures counts() const { return figures(&Sample::count); }
  Figures sizes() const { return figures(&Sample::size); }
  std::int64_t gained_count() const { return samples.back().count - samples.front().count; }
  std::int64_t gained_size() const { return samples.back().size - samples.front().size; }

  void add(const Tally& other) {
    samples.resize(other.samples.size());
    has_cohorts = has_cohorts && other.has_cohorts;
    for (std::size_t at = 0; at < samples.size(); ++at) {
      for (const auto member : {&Sample::count, &Sample::size, &Sample::born, &Sample::kept,
                                &Sample::aged, &Sample::oldest}) {
        samples[at].*member += other.samples[at].*member;
      }
    }
  }
};

}  // namespace heapsnap::leaks

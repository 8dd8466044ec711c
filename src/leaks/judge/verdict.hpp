// Decides what the growth under each holder amounts to.
#pragma once

#include <cstdint>
#include <vector>

#include "base/task.hpp"
#include "leaks/census/census.hpp"
#include "leaks/judge/cohorts.hpp"

namespace heapsnap::leaks {

/// Some of a group's growth, and its course.
struct Growth {
  std::uint32_t group = 0;
  Course course{};
  std::vector<std::uint32_t> cells{};  ///< those that take this course, and have an example
  Gain gain{};                         ///< theirs, and that of what comes with them
  Trend trend{};
  bool is_notable = false;  ///< large enough to be a leak, had it gone on
};

/// Whether a gain has the size of Policy::bulk_size in a typical round.
bool has_bulk(const Gain& gain);

/// A census with each byte of growth in exactly one place.
struct Judgement {
  std::vector<Growth> growths;
  std::int64_t engine_growth = 0;
};

Judgement judge(const LastSnapshot& last, const Census& census, Task& task);

}  // namespace heapsnap::leaks

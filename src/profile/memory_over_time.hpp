// What a trace says of memory: collection pauses and counters.
#pragma once

#include <vector>

#include "formats/profile/profile_data.hpp"
#include "heapsnap/profile.hpp"
#include "profile/activities.hpp"

namespace heapsnap {

GcSummary summarize_pauses(const ProfileData& recording, const TimeWindow& window);
std::vector<CounterSummary> summarize_counters(const ProfileData& recording,
                                               const TimeWindow& window);

}  // namespace heapsnap

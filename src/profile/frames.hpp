// Frame times, by PerfDog's definitions.
#pragma once

#include "formats/profile/profile_data.hpp"
#include "heapsnap/profile.hpp"
#include "profile/activities.hpp"

namespace heapsnap {

FrameSummary summarize_frames(const ProfileData& recording, const TimeWindow& window);

}  // namespace heapsnap

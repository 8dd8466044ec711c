// Spans of work: how they nest, and what kind each is.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "formats/profile/profile_data.hpp"
#include "heapsnap/profile.hpp"

namespace heapsnap {

/// Sorts a thread's spans so that each comes just before those nested in it, finds their parents
/// and overlaps, and ends the unfinished ones with their parent or else at `recording_end`.
void nest_spans(ProfileData::Thread& thread, Nanoseconds recording_end);

ActivityCategory category_of(const ProfileData::Name& name);
ActivityCategory category_of(const CallFrame& frame);

/// A ProfileRange on a recording's own clock.
class TimeWindow {
 public:
  /// Throws what ProfileRange says.
  TimeWindow(const ProfileData& recording, const ProfileRange& range);

  /// Whether the range leaves out nothing.
  bool is_whole() const { return is_whole_; }
  const std::vector<const ProfileData::Thread*>& threads() const { return threads_; }
  bool has_thread(const ProfileData::Thread& thread) const {
    return std::ranges::binary_search(threads_, &thread);
  }

  bool contains(Nanoseconds time) const { return from_ <= time && time < to_; }
  bool touches(Nanoseconds start, Nanoseconds end) const {
    return contains(start) || length(start, end) > 0;
  }
  Nanoseconds clamp(Nanoseconds time) const { return std::clamp(time, from_, to_); }
  Nanoseconds length(Nanoseconds start, Nanoseconds end) const { return clamp(end) - clamp(start); }

 private:
  Nanoseconds from_;
  Nanoseconds to_;
  bool is_whole_;
  std::vector<const ProfileData::Thread*> threads_;
};

/// Each span's self time within the window.
std::vector<Nanoseconds> self_times(const ProfileData::Thread& thread, const TimeWindow& window);

}  // namespace heapsnap

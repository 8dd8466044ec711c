// Spans that a trace gives as two events: a begin and an end.
#pragma once

#include <cstdint>
#include <vector>

#include "formats/profile/profile_data.hpp"

namespace heapsnap {

struct SpanMark {
  Nanoseconds time = 0;
  std::uint32_t name = ProfileData::kNone;  ///< an end need not have one
  bool is_end = false;
  bool is_pause = false;
  ProfileData::HeapSizes sizes{};
};

/// Adds the spans and pauses that one thread's marks make. An end closes the latest open span of
/// its name, or of any if it has none; one that finds none began before the recording, and is
/// dropped. Spans that stay open are unfinished, and have no end yet.
void pair_span_marks(std::vector<SpanMark> marks, ProfileData::Thread& thread);

}  // namespace heapsnap

// Lists of frame times in milliseconds, as a script prints them or a spreadsheet saves them.
#pragma once

#include "formats/profile/profile_data.hpp"

namespace heapsnap {

/// Numbers between commas or white space, up to the end or a closing bracket.
ProfileData read_frame_times(ByteReader& reader);
/// As that, but there may be a title, or a number before each frame. Refuses what is ambiguous.
ProfileData read_frame_time_text(ByteReader& reader);

}  // namespace heapsnap

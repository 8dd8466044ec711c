// What the readers of traces and CPU profiles fill. Times are nanoseconds on the file's own clock.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "formats/profile/sampled_stacks.hpp"
#include "io/byte_reader.hpp"

namespace heapsnap {

using Nanoseconds = std::int64_t;

inline double to_ms(Nanoseconds time) { return static_cast<double>(time) / 1e6; }

struct ProfileData {
  /// The most that a time can be, either way. Two can be subtracted without overflow.
  static constexpr double kMaxTimeUs = 4e15;
  static constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

  struct Name {
    std::string text;
    std::string categories;  ///< the "cat" of its first event
  };

  struct Span {
    Nanoseconds start = 0;
    Nanoseconds end = 0;
    std::uint32_t name = 0;
    bool is_unfinished = false;    ///< its end was not recorded, so it has the recording's
    std::uint32_t parent = kNone;  ///< nest_spans() finds this and the depth
    std::uint32_t depth = 0;
  };

  struct Sample {
    Nanoseconds start = 0;
    Nanoseconds end = 0;
    std::uint32_t stack = 0;
  };

  struct HeapSizes {
    std::optional<std::int64_t> before{};
    std::optional<std::int64_t> after{};
  };

  struct Pause {
    Span span;
    HeapSizes sizes;
  };

  struct Thread {
    std::string label{};
    bool holds_up_frames = true;  ///< false where the trace shows that another thread makes them
    std::vector<Span> spans{};
    std::vector<Pause> pauses{};  ///< in order of time
    std::vector<Sample> samples{};
    std::vector<std::pair<std::uint32_t, std::uint32_t>> overlaps{};  ///< positions in `spans`
  };

  struct Counter {
    std::string name;
    std::uint32_t thread = 0;
    std::vector<std::pair<Nanoseconds, double>> readings{};
  };

  /// The duration is kept apart from the rounded times, so that no threshold is crossed by error.
  struct DrawnFrame {
    Nanoseconds start = 0;
    Nanoseconds end = 0;
    double duration_ms = 0;
  };

  /// Widens the recording to include `time`.
  void cover(Nanoseconds time) {
    start = is_covering ? std::min(start, time) : time;
    end = is_covering ? std::max(end, time) : time;
    is_covering = true;
  }

  /// Adds a frame after the last. False, and adds none, if it cannot be that long.
  bool add_frame(double duration_ms);

  bool is_covering = false;
  Nanoseconds start = 0;
  Nanoseconds end = 0;
  std::vector<Name> names;
  std::vector<Thread> threads;
  SampledStacks sampled;  ///< its costs are those of samples whose times the file does not give
  std::vector<Counter> counters;
  std::vector<DrawnFrame> frames;  ///< end to end
  std::vector<std::string> warnings;

 private:
  double frames_ms_ = 0;
};

/// Reads any of the formats that load_profile() names, once decompressed. Throws InputError.
ProfileData read_profile(ByteReader& reader);
/// Throws the InputError for a file that is none of them.
[[noreturn]] void refuse_profile(const ByteReader& reader, const std::string& reason);

}  // namespace heapsnap

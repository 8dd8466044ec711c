// A trace's own "samples" and "stackFrames", which is how Hermes writes a CPU profile.
#pragma once

#include <cstdint>
#include <vector>

#include "formats/json/json_parser.hpp"
#include "formats/profile/profile_data.hpp"
#include "formats/profile/profile_nodes.hpp"

namespace heapsnap {

/// Every method throws json::ValueError for what breaks the format's rules.
class StackFrames {
 public:
  void read_frames(json::Value frames);
  /// `thread` is a position in ProfileData::threads.
  void add_sample(std::uint32_t thread, Nanoseconds time, json::Member frame_id);
  void append_to(ProfileData& recording) &&;

 private:
  struct Sample {
    std::uint32_t thread;
    Nanoseconds time;
    double frame_id;
  };

  ProfileNodes nodes_;
  std::vector<Sample> samples_;
};

}  // namespace heapsnap

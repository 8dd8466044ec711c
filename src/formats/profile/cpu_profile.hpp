// One thread's sampled stacks: a .cpuprofile, or the pieces of one that a trace holds.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "formats/json/json_parser.hpp"
#include "formats/profile/profile_data.hpp"
#include "formats/profile/profile_nodes.hpp"

namespace heapsnap {

/// Throws json::ValueError for a time beyond ProfileData::kMaxTimeUs.
Nanoseconds from_microseconds(double time_us);

/// Sorts one profile's samples, of which there are some. As in DevTools, each then lasts until the
/// next, and the last for the mean interval.
void join_samples(std::span<ProfileData::Sample> samples);

/// Every method throws json::ValueError for what breaks the format's rules.
class CpuProfileReader {
 public:
  static bool is_member(std::string_view key);
  /// Takes one of the profile's members. Arrays may come again, with more.
  void read(std::string_view key, json::Value value);
  /// Takes all of an object's members that belong to a profile. It may be missing.
  void read_members(json::Member object);

  /// For a profile that may not say when it started.
  void set_start(double time_us) { start_ = time_us; }

  bool has_nodes() { return !nodes_.all().empty(); }
  void append_to(ProfileData& recording, ProfileData::Thread& thread) &&;

 private:
  std::vector<Nanoseconds> sample_times() const;
  void spread_hits(ProfileData& recording);

  ProfileNodes nodes_;
  std::vector<double> sampled_ids_;
  std::vector<double> deltas_;
  std::vector<double> timestamps_;
  std::optional<double> start_;
  std::optional<double> end_;
  bool counts_seconds_ = false;
};

}  // namespace heapsnap

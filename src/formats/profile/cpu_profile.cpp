#include "formats/profile/cpu_profile.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace heapsnap {

Nanoseconds from_microseconds(double time_us) {
  if (!(std::abs(time_us) <= ProfileData::kMaxTimeUs)) {
    throw json::ValueError("a time must be a number of microseconds, and within 4e15");
  }
  // Multiplied as one, a time since 1970 would lose its last digits.
  const auto whole = static_cast<Nanoseconds>(time_us);
  const double fraction = time_us - static_cast<double>(whole);
  return whole * 1000 + (fraction == 0 ? 0 : std::llround(fraction * 1000));
}

void join_samples(std::span<ProfileData::Sample> samples) {
  std::ranges::stable_sort(samples, {}, &ProfileData::Sample::start);
  for (std::size_t i = 1; i < samples.size(); ++i) samples[i - 1].end = samples[i].start;
  if (samples.size() == 1) return;
  ProfileData::Sample& last = samples.back();
  const Nanoseconds mean = (last.start - samples[0].start) / (std::ssize(samples) - 1);
  last.end += std::min(mean, from_microseconds(ProfileData::kMaxTimeUs) - last.start);
}

bool CpuProfileReader::is_member(std::string_view key) {
  constexpr std::array<std::string_view, 7> kKeys{
      "nodes", "head", "samples", "timeDeltas", "timestamps", "startTime", "endTime"};
  return std::ranges::find(kKeys, key) != kKeys.end();
}

void CpuProfileReader::read(std::string_view key, json::Value value) {
  const json::Member member{json::Value(value)};
  const auto fill = [&](std::vector<double>& numbers) {
    for (const json::Value item : json::array_of(member, key)) {
      numbers.push_back(json::number_of(json::Value(item), key));
    }
  };
  if (key == "nodes") nodes_.add_list(json::array_of(member, key));
  if (key == "samples") fill(sampled_ids_);
  if (key == "timeDeltas") fill(deltas_);
  if (key == "timestamps") fill(timestamps_);
  if (key == "startTime") start_ = json::number_of(member, key);
  if (key == "endTime") end_ = json::number_of(member, key);
  if (key == "head") {
    nodes_.add_tree(value);
    counts_seconds_ = true;
  }
}

void CpuProfileReader::read_members(json::Member object) {
  simdjson::dom::object members;
  if (object.get(members) != simdjson::SUCCESS) return;
  for (const auto [key, value] : members) read(key, value);
}

// One for each sample, and perhaps one more for the end of the last.
std::vector<Nanoseconds> CpuProfileReader::sample_times() const {
  std::vector<Nanoseconds> times;
  if (timestamps_.empty()) {
    double time = start_.value_or(0) * (counts_seconds_ ? 1e6 : 1);
    for (const double delta : deltas_) times.push_back(from_microseconds(time += delta));
  } else {
    for (const double time : timestamps_) times.push_back(from_microseconds(time));
  }
  if (times.size() != sampled_ids_.size() && times.size() != sampled_ids_.size() + 1) {
    throw json::ValueError("there are " + std::to_string(sampled_ids_.size()) + " samples, but " +
                           std::to_string(times.size()) + " times");
  }
  return times;
}

// Without times, each hit gets an equal share of the whole.
void CpuProfileReader::spread_hits(ProfileData& recording) {
  if (!start_ || !end_) return;
  const double unit = counts_seconds_ ? 1e6 : 1;
  recording.cover(from_microseconds(*start_ * unit));
  recording.cover(from_microseconds(*end_ * unit));
  double hits = 0;
  for (const ProfileNodes::Node& node : nodes_.all()) hits += static_cast<double>(node.hit_count);
  const double interval_us = std::max(*end_ - *start_, 0.0) * unit / std::max(hits, 1.0);
  for (ProfileNodes::Node& node : nodes_.all()) {
    const double time_us = std::round(static_cast<double>(node.hit_count) * interval_us);
    node.self = {.count = node.hit_count, .time_us = static_cast<std::uint64_t>(time_us)};
  }
}

void CpuProfileReader::append_to(ProfileData& recording, ProfileData::Thread& thread) && {
  if (deltas_.empty() && timestamps_.empty()) {
    if (!sampled_ids_.empty()) nodes_.count_hits(sampled_ids_);
    spread_hits(recording);
    nodes_.append_to(recording.sampled);
    return;
  }
  const std::vector<Nanoseconds> times = sample_times();
  const std::vector<std::uint32_t> stacks = nodes_.append_to(recording.sampled);
  const std::size_t first = thread.samples.size();
  for (std::size_t i = 0; i < sampled_ids_.size(); ++i) {
    thread.samples.push_back({times[i], times[i], stacks[nodes_.position(sampled_ids_[i])]});
  }
  const std::span samples = std::span(thread.samples).subspan(first);
  if (samples.empty()) return;

  join_samples(samples);
  ProfileData::Sample& last = samples.back();
  if (times.size() > samples.size()) {
    last.end = std::max(last.start, times.back());
  } else if (samples.size() == 1 && end_ && !counts_seconds_) {
    last.end = std::max(last.start, from_microseconds(*end_));
  }
  if (start_ && !counts_seconds_) recording.cover(from_microseconds(*start_));
  recording.cover(samples[0].start);
  recording.cover(last.end);
}

}  // namespace heapsnap

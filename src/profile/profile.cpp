#include "heapsnap/profile.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "heapsnap/error.hpp"
#include "profile/activities.hpp"
#include "profile/frames.hpp"
#include "profile/memory_over_time.hpp"

namespace heapsnap {
namespace {

constexpr Nanoseconds kSmallActivity = 500'000;
constexpr Nanoseconds kNotResponding = 5'000'000'000;

ProfileData with_nested_spans(ProfileData recording) {
  std::size_t overlaps = 0;
  for (ProfileData::Thread& thread : recording.threads) {
    nest_spans(thread, recording.end);
    overlaps += thread.overlaps.size();
  }
  if (overlaps != 0) {
    recording.warnings.push_back("spans overlap without nesting in " + std::to_string(overlaps) +
                                 (overlaps == 1 ? " place" : " places") +
                                 "; the time that two share counts for both");
  }
  return recording;
}

// The spans in `window` that `keep` wants, with their times cut to it.
template <class Keep>
std::vector<Activity> list_activities(const ProfileData& recording, const TimeWindow& window,
                                      const Keep& keep) {
  std::vector<Activity> rows;
  std::vector<std::optional<ActivityCategory>> categories(recording.names.size());
  for (const ProfileData::Thread* thread : window.threads()) {
    const std::vector<Nanoseconds> self = self_times(*thread, window);
    for (std::size_t i = 0; i < thread->spans.size(); ++i) {
      const ProfileData::Span& span = thread->spans[i];
      if (!window.touches(span.start, span.end) || !keep(span)) continue;
      const ProfileData::Name& name = recording.names[span.name];
      std::optional<ActivityCategory>& category = categories[span.name];
      if (!category) category = category_of(name);
      rows.push_back({name.text, *category, thread->label, span.depth,
                      to_ms(window.clamp(span.start) - recording.start), to_ms(self[i]),
                      to_ms(window.length(span.start, span.end))});
    }
  }
  return rows;
}

}  // namespace

std::string_view to_string(ActivityCategory category) {
  switch (category) {
    case ActivityCategory::script: return "script";
    case ActivityCategory::garbage_collection: return "garbage collection";
    case ActivityCategory::rendering: return "rendering";
    case ActivityCategory::other: break;
  }
  return "other";
}

Profile::Profile(ProfileData recording)
    : recording_(std::make_shared<const ProfileData>(with_nested_spans(std::move(recording)))) {}

Profile Profile::from_frame_times(std::span<const double> times_ms) {
  ProfileData recording;
  for (const double time_ms : times_ms) {
    if (recording.add_frame(time_ms)) continue;
    throw UsageError("frame " + std::to_string(recording.frames.size()) +
                     " has no possible time in milliseconds");
  }
  return Profile(std::move(recording));
}

double Profile::duration_ms() const { return to_ms(recording_->end - recording_->start); }

std::vector<std::string> Profile::threads() const {
  std::vector<std::string> labels;
  for (const ProfileData::Thread& thread : recording_->threads) {
    if (!thread.spans.empty() || !thread.samples.empty()) labels.push_back(thread.label);
  }
  return labels;
}

const std::vector<std::string>& Profile::warnings() const { return recording_->warnings; }

std::vector<ActivitySummary> Profile::activities(const ProfileRange& range) const {
  struct Sum {
    std::uint64_t count = 0;
    double self_ns = 0;
    double total_ns = 0;
    const ProfileData::Thread* thread = nullptr;
    Nanoseconds covered_until = 0;
  };
  const TimeWindow window(*recording_, range);
  std::vector<Sum> sums(recording_->names.size());
  for (const ProfileData::Thread* thread : window.threads()) {
    const std::vector<Nanoseconds> self = self_times(*thread, window);
    for (std::size_t i = 0; i < thread->spans.size(); ++i) {
      const ProfileData::Span& span = thread->spans[i];
      if (!window.touches(span.start, span.end)) continue;
      Sum& sum = sums[span.name];
      const bool is_nested = sum.thread == thread && span.end <= sum.covered_until;
      ++sum.count;
      sum.self_ns += static_cast<double>(self[i]);
      if (is_nested) continue;
      sum.total_ns += static_cast<double>(window.length(span.start, span.end));
      sum.thread = thread;
      sum.covered_until = span.end;
    }
  }
  std::vector<ActivitySummary> rows;
  for (std::size_t i = 0; i < sums.size(); ++i) {
    if (sums[i].count == 0) continue;
    const ProfileData::Name& name = recording_->names[i];
    rows.push_back({name.text, category_of(name), sums[i].count, sums[i].self_ns / 1e6,
                    sums[i].total_ns / 1e6});
  }
  std::ranges::sort(rows, [](const ActivitySummary& a, const ActivitySummary& b) {
    return std::tie(b.self_ms, a.name) < std::tie(a.self_ms, b.name);
  });
  return rows;
}

std::vector<Activity> Profile::sequence(const ProfileRange& range, bool show_small) const {
  const TimeWindow window(*recording_, range);
  return list_activities(*recording_, window, [&](const ProfileData::Span& span) {
    return show_small || window.length(span.start, span.end) > kSmallActivity;
  });
}

std::vector<CategoryTime> Profile::categories(const ProfileRange& range) const {
  std::vector<CategoryTime> rows{{ActivityCategory::script},
                                 {ActivityCategory::garbage_collection},
                                 {ActivityCategory::rendering},
                                 {ActivityCategory::other}};
  const auto row_of = [&](ActivityCategory category) -> CategoryTime& {
    return rows[static_cast<std::size_t>(category)];
  };
  for (const ActivitySummary& row : activities(range)) row_of(row.category).self_ms += row.self_ms;
  if (!recording_->names.empty()) return rows;
  for (const Call& call : call_tree(range).functions(Measure::time)) {
    row_of(category_of(call.frame)).self_ms += static_cast<double>(call.self.time_us) / 1000;
  }
  return rows;
}

CallTree Profile::call_tree(const ProfileRange& range) const {
  const TimeWindow window(*recording_, range);
  std::vector<CallStack> stacks = recording_->sampled.stacks;
  const auto has_untimed_samples = [](const CallStack& stack) { return stack.self.count != 0; };
  if (!window.is_whole() && std::ranges::any_of(stacks, has_untimed_samples)) {
    throw UsageError("this profile's samples have no times, so it has no ranges");
  }
  for (const ProfileData::Thread* thread : window.threads()) {
    for (const ProfileData::Sample& sample : thread->samples) {
      if (!window.touches(sample.start, sample.end)) continue;
      // Each end is rounded, not the length, so that the errors do not add up.
      const auto time_us = [&](Nanoseconds time) {
        return static_cast<std::uint64_t>(window.clamp(time) - recording_->start + 500) / 1000;
      };
      stacks[sample.stack].self +=
          {.count = 1, .time_us = time_us(sample.end) - time_us(sample.start)};
    }
  }
  return {recording_->sampled.frames, stacks};
}

std::vector<ActivityOverlap> Profile::overlaps(const ProfileRange& range) const {
  const TimeWindow window(*recording_, range);
  std::vector<ActivityOverlap> rows;
  for (const ProfileData::Thread* thread : window.threads()) {
    for (const auto& [first_position, second_position] : thread->overlaps) {
      const ProfileData::Span& first = thread->spans[first_position];
      const ProfileData::Span& second = thread->spans[second_position];
      if (!window.touches(second.start, first.end)) continue;
      rows.push_back({recording_->names[first.name].text, recording_->names[second.name].text,
                      thread->label, to_ms(second.start - recording_->start),
                      to_ms(first.end - second.start)});
    }
  }
  return rows;
}

std::vector<Activity> Profile::not_responding(const ProfileRange& range) const {
  const TimeWindow window(*recording_, range);
  const TimeWindow uncut(*recording_, {.thread = range.thread});
  return list_activities(*recording_, uncut, [&](const ProfileData::Span& span) {
    return span.depth == 0 && span.end - span.start > kNotResponding &&
           window.touches(span.start, span.end);
  });
}

FrameSummary Profile::frames(const ProfileRange& range) const {
  return summarize_frames(*recording_, TimeWindow(*recording_, range));
}

ProfileRange Profile::frame_range(std::uint64_t index) const {
  const std::vector<ProfileData::DrawnFrame>& frames = recording_->frames;
  if (index >= frames.size()) {
    throw NotFoundError("there is no frame " + std::to_string(index) + ": the recording has " +
                        std::to_string(frames.size()) + ", counted from 0");
  }
  return {to_ms(frames[index].start - recording_->start),
          to_ms(frames[index].end - recording_->start)};
}

GcSummary Profile::gc(const ProfileRange& range) const {
  return summarize_pauses(*recording_, TimeWindow(*recording_, range));
}

std::vector<CounterSummary> Profile::counters(const ProfileRange& range) const {
  return summarize_counters(*recording_, TimeWindow(*recording_, range));
}

}  // namespace heapsnap

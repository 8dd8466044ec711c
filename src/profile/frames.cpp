#include "profile/frames.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

namespace heapsnap {
namespace {

constexpr double kJankMs = 2000.0 / 24;
constexpr double kBigJankMs = 3000.0 / 24;
constexpr double kLongFrameMs = 100;
constexpr std::int64_t kFpsDrop = 8;
constexpr Nanoseconds kOneSecond = 1'000'000'000;

// The time in which some thread that frames wait for was paused.
class PausedTime {
 public:
  explicit PausedTime(const ProfileData& recording) {
    for (const ProfileData::Thread& thread : recording.threads) {
      if (!thread.holds_up_frames) continue;
      for (const ProfileData::Pause& pause : thread.pauses) {
        pauses_.emplace_back(pause.span.start, pause.span.end);
      }
    }
    std::ranges::sort(pauses_);
  }

  // Calls must move forward in time.
  Nanoseconds between(Nanoseconds start, Nanoseconds end) {
    Nanoseconds paused = 0;
    for (; next_ < pauses_.size() && pauses_[next_].first < end; ++next_) {
      const Nanoseconds from = std::max(start, pauses_[next_].first);
      start = std::max(from, std::min(end, pauses_[next_].second));
      paused += start - from;
      if (pauses_[next_].second > end) break;
    }
    return paused;
  }

 private:
  std::vector<std::pair<Nanoseconds, Nanoseconds>> pauses_;
  std::size_t next_ = 0;
};

bool is_jank(const std::vector<ProfileData::DrawnFrame>& frames, std::size_t index) {
  if (index < 3) return false;
  const double time = frames[index].duration_ms;
  const double before =
      frames[index - 1].duration_ms + frames[index - 2].duration_ms + frames[index - 3].duration_ms;
  return 3 * time > 2 * before && time > kJankMs;
}

// A second's FPS is the number of frames that end in it. Seconds without any are not stored.
void add_fps_figures(std::span<const ProfileData::DrawnFrame> frames, FrameSummary& summary) {
  const Nanoseconds start = frames.front().start;
  const std::int64_t seconds = (frames.back().end - start) / kOneSecond;
  if (seconds == 0) return;
  std::map<std::int64_t, std::int64_t> fps;
  double mean = 0;
  for (const ProfileData::DrawnFrame& frame : frames) {
    const std::int64_t second = (frame.end - start - 1) / kOneSecond;
    if (second == seconds) break;
    ++fps[second];
    ++mean;
  }
  mean /= static_cast<double>(seconds);
  double squares = static_cast<double>(seconds - std::ssize(fps)) * mean * mean;
  for (const auto& [second, count] : fps) {
    squares += (static_cast<double>(count) - mean) * (static_cast<double>(count) - mean);
    const auto next = fps.find(second + 1);
    const std::int64_t drop = count - (next == fps.end() ? 0 : next->second);
    if (second + 1 < seconds && drop > kFpsDrop) ++summary.fps_drops;
  }
  summary.fps_variance = squares / static_cast<double>(seconds);
}

}  // namespace

FrameSummary summarize_frames(const ProfileData& recording, const TimeWindow& window) {
  FrameSummary summary;
  PausedTime paused(recording);
  for (std::size_t index = 0; index < recording.frames.size(); ++index) {
    const auto& [start, end, duration_ms] = recording.frames[index];
    if (!window.contains(start)) continue;
    const bool jank = is_jank(recording.frames, index);
    const bool big_jank = jank && duration_ms > kBigJankMs;
    const double gc_ms = to_ms(paused.between(start, end));
    summary.times.push_back({index, to_ms(start - recording.start), duration_ms, jank, big_jank,
                             gc_ms, gc_ms == 0 ? 0 : gc_ms / duration_ms});
    summary.max_ms = std::max(summary.max_ms, duration_ms);
    summary.long_frames += duration_ms > kLongFrameMs ? 1 : 0;
    summary.janks += jank ? 1 : 0;
    summary.big_janks += big_jank ? 1 : 0;
  }
  summary.count = summary.times.size();
  if (summary.count == 0) return summary;
  const std::span frames =
      std::span(recording.frames).subspan(summary.times[0].index, summary.count);
  summary.duration_ms = to_ms(frames.back().end - frames.front().start);
  if (summary.duration_ms == 0) return summary;

  add_fps_figures(frames, summary);
  const auto per = [&](double seconds, std::uint64_t count) {
    return static_cast<double>(count) * seconds * 1000 / summary.duration_ms;
  };
  summary.mean_ms = summary.duration_ms / static_cast<double>(summary.count);
  summary.fps_mean = per(1, summary.count);
  summary.fps_drops_per_hour = per(3600, summary.fps_drops);
  summary.long_frames_per_hour = per(3600, summary.long_frames);
  summary.janks_per_10_min = per(600, summary.janks);
  summary.big_janks_per_10_min = per(600, summary.big_janks);
  return summary;
}

}  // namespace heapsnap

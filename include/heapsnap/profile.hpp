// What memory costs in time: the activities, sampled stacks, frames, collections and counters of a
// trace or CPU profile.
//
// A Profile is a cheap handle on an immutable recording. Every method is safe to call from any
// thread, and returns plain values that own their text. Times are in milliseconds, and count from
// the recording's first event. A thread's label is its name and ids, such as "Compositor 71:75".
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "heapsnap/call_tree.hpp"
#include "heapsnap/export.hpp"
#include "heapsnap/options.hpp"

namespace heapsnap {

/// A part of a recording; by default, all of it. Methods throw UsageError for a range that runs
/// backwards, and NotFoundError if `thread` matches none.
struct ProfileRange {
  std::optional<double> from_ms{};
  std::optional<double> to_ms{};
  std::string thread{};  ///< keeps the threads whose label contains this, in any letter case
};

enum class ActivityCategory : std::uint8_t { script, garbage_collection, rendering, other };

HEAPSNAP_API std::string_view to_string(ActivityCategory category);

/// One span of work. Its self time leaves out the spans nested in it.
struct Activity {
  std::string name;
  ActivityCategory category = ActivityCategory::other;
  std::string thread;
  std::uint32_t depth = 0;
  double start_ms = 0;
  double self_ms = 0;
  double total_ms = 0;
};

/// All the spans of one name. Time within another of that name counts once in the total.
struct ActivitySummary {
  std::string name;
  ActivityCategory category = ActivityCategory::other;
  std::uint64_t count = 0;
  double self_ms = 0;
  double total_ms = 0;
};

struct CategoryTime {
  ActivityCategory category = ActivityCategory::other;
  double self_ms = 0;
};

/// `second` starts within `first` but ends after it. Neither is taken to be nested in the other.
struct ActivityOverlap {
  std::string first;
  std::string second;
  std::string thread;
  double start_ms = 0;  ///< of the time that they share
  double duration_ms = 0;
};

/// By PerfDog's definition, a jank takes over twice the mean of the three frames before it, and
/// over two film frames (2000/24 ms). One that takes over three (125 ms) is a big jank too.
struct FrameTime {
  std::uint64_t index = 0;
  double start_ms = 0;
  double duration_ms = 0;
  bool jank = false;
  bool big_jank = false;
  double gc_ms = 0;     ///< in collection pauses
  double gc_share = 0;  ///< from 0 to 1
};

/// Means and rates are 0 where the frames took no time.
struct FrameSummary {
  std::uint64_t count = 0;
  double duration_ms = 0;
  double fps_mean = 0;
  std::optional<double> fps_variance;  ///< over the whole seconds, if there is one
  std::uint64_t fps_drops = 0;         ///< of more than 8 from one whole second to the next
  double fps_drops_per_hour = 0;
  double mean_ms = 0;
  double max_ms = 0;
  std::uint64_t long_frames = 0;  ///< of over 100 ms
  double long_frames_per_hour = 0;
  std::uint64_t janks = 0;
  double janks_per_10_min = 0;
  std::uint64_t big_janks = 0;
  double big_janks_per_10_min = 0;
  std::vector<FrameTime> times;
};

struct GcPause {
  std::string name;  ///< MinorGC or MajorGC
  std::string thread;
  double start_ms = 0;
  double duration_ms = 0;
  std::optional<std::int64_t> size_before;  ///< of the heap in use, where the trace gives it
  std::optional<std::int64_t> size_after;
  std::optional<std::int64_t> freed_size;
};

struct GcSummary {
  std::uint64_t count = 0;
  double total_ms = 0;
  double max_ms = 0;
  std::int64_t freed_size = 0;
  /// Bytes a second, from the heap's growth between pauses; none without two on one thread.
  std::optional<double> allocation_rate;
  std::vector<GcPause> pauses;  ///< in order of time
};

struct CounterSummary {
  std::string name;
  std::string thread;
  std::uint64_t count = 0;
  double min = 0;
  double mean = 0;  ///< of the readings
  double max = 0;
  double trend_per_second = 0;  ///< the slope of the least-squares line
};

struct ProfileData;

class HEAPSNAP_API Profile {
 public:
  /// For the library's use; see load_profile().
  explicit Profile(ProfileData recording);
  /// A profile of frames alone. Throws UsageError for a time that is negative or absurdly long.
  static Profile from_frame_times(std::span<const double> times_ms);

  double duration_ms() const;
  /// The labels of the threads that recorded something.
  std::vector<std::string> threads() const;
  /// What a reader of the figures should know about the file, in a sentence each.
  const std::vector<std::string>& warnings() const;

  /// By falling self time. Here and in the next three, spans and samples are cut to the range.
  std::vector<ActivitySummary> activities(const ProfileRange& range = {}) const;
  /// Each span, then those nested in it, thread by thread. Those of 0.5 ms or less are small.
  std::vector<Activity> sequence(const ProfileRange& range = {}, bool show_small = false) const;
  /// Every category's self time: of the spans, or in a file without any, of the sampled stacks.
  std::vector<CategoryTime> categories(const ProfileRange& range = {}) const;
  /// The sampled stacks, with the measures `time` and `count`.
  CallTree call_tree(const ProfileRange& range = {}) const;

  std::vector<ActivityOverlap> overlaps(const ProfileRange& range = {}) const;
  /// The outermost spans of over 5 s that touch the range.
  std::vector<Activity> not_responding(const ProfileRange& range = {}) const;

  /// The frames that start in the range, whatever its thread.
  FrameSummary frames(const ProfileRange& range = {}) const;
  /// The range of one frame. Throws NotFoundError if there is no such frame.
  ProfileRange frame_range(std::uint64_t index) const;
  /// The collection pauses that start in the range.
  GcSummary gc(const ProfileRange& range = {}) const;
  /// By name, then thread.
  std::vector<CounterSummary> counters(const ProfileRange& range = {}) const;

  /// A copy whose functions have the names and places that the author wrote, by the source maps in
  /// `folder`. Throws InputError if it is no folder.
  Profile with_source_maps(const std::filesystem::path& folder, const Options& options = {}) const;

 private:
  std::shared_ptr<const ProfileData> recording_;
};

/// Reads trace-event JSON, a .cpuprofile, the CPU profile in an .htrace, or a list of frame times
/// in milliseconds; plain or compressed. Throws InputError if it cannot.
HEAPSNAP_API Profile load_profile(const std::filesystem::path& path, const Options& options = {});

}  // namespace heapsnap

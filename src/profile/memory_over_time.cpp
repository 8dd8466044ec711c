#include "profile/memory_over_time.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>

namespace heapsnap {
namespace {

std::optional<double> allocation_rate(const ProfileData::Thread& thread, const TimeWindow& window) {
  double bytes = 0;
  double time_ms = 0;
  for (std::size_t i = 1; i < thread.pauses.size(); ++i) {
    const auto& [earlier, earlier_sizes] = thread.pauses[i - 1];
    const auto& [later, later_sizes] = thread.pauses[i];
    if (!window.contains(earlier.start) || !window.contains(later.start)) continue;
    if (!earlier_sizes.after || !later_sizes.before) continue;
    // Sweeping goes on after a pause, so the heap can shrink in between.
    bytes += std::max(0.0, static_cast<double>(*later_sizes.before - *earlier_sizes.after));
    time_ms += to_ms(later.start - earlier.start);
  }
  return time_ms > 0 ? std::optional(bytes * 1000 / time_ms) : std::nullopt;
}

// `points` are seconds and values.
void add_counter_figures(const std::vector<std::pair<double, double>>& points,
                         CounterSummary& row) {
  row.count = points.size();
  row.min = row.max = points[0].second;
  double mean_time = 0;
  for (const auto& [time, value] : points) {
    row.min = std::min(row.min, value);
    row.max = std::max(row.max, value);
    row.mean += value;
    mean_time += time;
  }
  row.mean /= static_cast<double>(points.size());
  mean_time /= static_cast<double>(points.size());
  double spread = 0;
  double covariance = 0;
  for (const auto& [time, value] : points) {
    spread += (time - mean_time) * (time - mean_time);
    covariance += (time - mean_time) * (value - row.mean);
  }
  row.trend_per_second = spread > 0 ? covariance / spread : 0;
}

}  // namespace

GcSummary summarize_pauses(const ProfileData& recording, const TimeWindow& window) {
  GcSummary summary;
  double freed_size = 0;
  for (const ProfileData::Thread* thread : window.threads()) {
    for (const auto& [span, sizes] : thread->pauses) {
      if (!window.contains(span.start)) continue;
      const double duration_ms = to_ms(span.end - span.start);
      std::optional<std::int64_t> freed;
      if (sizes.before && sizes.after) freed = *sizes.before - *sizes.after;
      summary.pauses.push_back({recording.names[span.name].text, thread->label,
                                to_ms(span.start - recording.start), duration_ms, sizes.before,
                                sizes.after, freed});
      summary.total_ms += duration_ms;
      summary.max_ms = std::max(summary.max_ms, duration_ms);
      freed_size += static_cast<double>(freed.value_or(0));
    }
    if (const std::optional<double> rate = allocation_rate(*thread, window)) {
      summary.allocation_rate = summary.allocation_rate.value_or(0) + *rate;
    }
  }
  summary.count = summary.pauses.size();
  summary.freed_size = std::llround(std::clamp(freed_size, -0x1p62, 0x1p62));
  std::ranges::stable_sort(summary.pauses, {}, &GcPause::start_ms);
  return summary;
}

std::vector<CounterSummary> summarize_counters(const ProfileData& recording,
                                               const TimeWindow& window) {
  std::vector<CounterSummary> rows;
  for (const ProfileData::Counter& counter : recording.counters) {
    const ProfileData::Thread& thread = recording.threads[counter.thread];
    if (!window.has_thread(thread)) continue;
    std::vector<std::pair<double, double>> points;
    for (const auto& [time, value] : counter.readings) {
      if (!window.contains(time)) continue;
      points.emplace_back(to_ms(time - counter.readings[0].first) / 1000, value);
    }
    if (points.empty()) continue;
    rows.push_back({counter.name, thread.label});
    add_counter_figures(points, rows.back());
  }
  std::ranges::stable_sort(
      rows, {}, [](const CounterSummary& row) { return std::tie(row.name, row.thread); });
  return rows;
}

}  // namespace heapsnap

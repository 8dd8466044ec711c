#include "report/timeline_text.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "report/format.hpp"

namespace heapsnap::report {

std::string samples_headline(std::span<const AllocationSample> samples) {
  std::uint64_t live = 0;
  for (const AllocationSample& sample : samples.subspan(1)) live += sample.size;
  return with_commas(samples.size()) + " samples over " +
         format_number(samples.back().timestamp_ms) + " ms: " + format_size(live) +
         " allocated and still live, beside " + format_size(samples.front().size) + " from before";
}

void print_samples(const Printer& out, std::span<const AllocationSample> samples,
                   bool shows_unicode) {
  constexpr std::size_t kWidth = 72;
  out.line(samples_headline(samples));
  const std::span later = samples.subspan(1);
  const double end_ms = samples.back().timestamp_ms;
  if (later.empty() || end_ms == 0) return;

  std::array<double, kWidth> columns{};
  for (const AllocationSample& sample : later) {
    columns[std::min(static_cast<std::size_t>(sample.timestamp_ms / end_ms * kWidth),
                     kWidth - 1)] += static_cast<double>(sample.size);
  }
  const double highest = std::ranges::max(columns);
  const std::u32string_view bars = shows_unicode ? U" ▁▂▃▄▅▆▇█" : U" .:-=+*%#";
  std::string chart;
  // Rounded up, so that anything above 0 is visible.
  for (const double height : columns)
    append_code_point(
        chart, bars[static_cast<std::size_t>(std::ceil(height / std::max(highest, 1.0) * 8))]);
  const std::string end = format_number(end_ms) + " ms";
  out.line();
  out.line("|" + chart + "| up to " + format_size(highest));
  out.line("0" + std::string(kWidth + 1 - std::min(kWidth, end.size()), ' ') + end);
}

}  // namespace heapsnap::report

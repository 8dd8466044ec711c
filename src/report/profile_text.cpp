#include "report/profile_text.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "report/format.hpp"
#include "report/profile_fields.hpp"

namespace heapsnap::report {

void print_frames(const Printer& out, FrameSummary frames) {
  if (frames.count == 0) return;
  const auto hourly = [](double rate) { return " (" + format_number(rate) + " an hour)"; };
  const auto per_10_min = [](double rate) {
    return " (" + format_number(rate, 1) + " per 10 min)";
  };
  out.line();
  out.line("Frames: " + with_commas(frames.count) + ", mean " + format_ms(frames.mean_ms) +
           ", longest " + format_ms(frames.max_ms) + ", " + with_commas(frames.long_frames) +
           " over 100 ms" + hourly(frames.long_frames_per_hour));
  out.line("FPS: mean " + format_number(frames.fps_mean, 1) + ", variance " +
           (frames.fps_variance ? format_number(*frames.fps_variance, 1) : "-") + ", " +
           with_commas(frames.fps_drops) + " drops" + hourly(frames.fps_drops_per_hour));
  out.line("Janks: " + with_commas(frames.janks) + per_10_min(frames.janks_per_10_min) +
           ", of which big: " + with_commas(frames.big_janks) +
           per_10_min(frames.big_janks_per_10_min));
  std::erase_if(frames.times, [](const FrameTime& frame) { return !frame.jank; });
  out.section(frames.times, {">Janky frame"});
}

void print_collections(const Printer& out, GcSummary gc, std::size_t most_pauses) {
  if (gc.count == 0) return;
  out.line();
  out.line("Collections: " + with_commas(gc.count) + " in " + format_ms(gc.total_ms) +
           ", freeing " + format_size(gc.freed_size) +
           (gc.allocation_rate ? "; allocating " + format_size(*gc.allocation_rate) + "/s" : ""));
  std::ranges::stable_sort(gc.pauses, std::greater{}, &GcPause::duration_ms);
  gc.pauses.resize(std::min(gc.pauses.size(), most_pauses));
  out.section(gc.pauses, {"Longest pauses"});
}

void print_categories(const Printer& out, std::vector<CategoryTime> categories) {
  std::erase_if(categories, [](const CategoryTime& row) { return row.self_ms == 0; });
  double whole = 0;
  for (const CategoryTime& row : categories) whole += row.self_ms;
  out.section(categories, {.whole = whole});
}

void print_not_responding(const Printer& out, const std::vector<Activity>& spans) {
  if (spans.empty()) return;
  std::vector<Cells> rows;
  for (const std::size_t position : out.window().of(spans.size())) {
    const Activity& span = spans[position];
    rows.push_back({span.name, format_ms(span.start_ms), format_ms(span.total_ms), span.thread});
  }
  out.line();
  out.block(format_grid({"Not responding", ">Start", ">Time", "Thread"}, std::move(rows),
                        out.window().left_out(spans.size())));
}

}  // namespace heapsnap::report

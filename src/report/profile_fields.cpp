#include "report/profile_fields.hpp"

#include "report/call_fields.hpp"
#include "report/format.hpp"

namespace heapsnap::report {
namespace {

std::string counter_text(const CounterSummary& row, double value) {
  return row.name == "jsHeapSizeUsed" ? format_size(value) : format_trimmed(value, 2);
}

auto reading(double CounterSummary::* figure) {
  return [=](const CounterSummary& row) { return counter_text(row, row.*figure); };
}

std::string counter_trend(const CounterSummary& row) {
  return (row.trend_per_second > 0 ? "+" : "") + counter_text(row, row.trend_per_second) + "/s";
}

}  // namespace

const Shape& shape_of(Tag<Activity>) {
  using Row = Activity;
  static const Shape shape =
      Fields<Row>("Activity")
          .column("Sequence", [](const Row& row) { return indented(row.name, row.depth); })
          .key("name", &Row::name)
          .key("category", &Row::category)
          .key("thread", &Row::thread)
          .key("depth", &Row::depth)
          .key("start_ms", &Row::start_ms, ">Start", Unit::milliseconds)
          .key("self_ms", &Row::self_ms, ">Self", Unit::milliseconds)
          .key("total_ms", &Row::total_ms, ">Total", Unit::milliseconds)
          .column("Thread", [](const Row& row) { return row.depth == 0 ? row.thread : ""; });
  return shape;
}

const Shape& shape_of(Tag<ActivitySummary>) {
  using Row = ActivitySummary;
  static const Shape shape = Fields<Row>("ActivitySummary")
                                 .key("name", &Row::name, "Activity")
                                 .key("count", &Row::count, ">Count", Unit::count)
                                 .key("self_ms", &Row::self_ms, ">Self", Unit::milliseconds)
                                 .key("total_ms", &Row::total_ms, ">Total", Unit::milliseconds)
                                 .key("category", &Row::category, "Category");
  return shape;
}

const Shape& shape_of(Tag<CategoryTime>) {
  static const Shape shape =
      Fields<CategoryTime>("CategoryTime")
          .key("category", &CategoryTime::category, "Category")
          .key("self_ms", &CategoryTime::self_ms, ">Self", Unit::milliseconds)
          .column(">", &CategoryTime::self_ms, Unit::share);
  return shape;
}

const Shape& shape_of(Tag<ActivityOverlap>) {
  using Row = ActivityOverlap;
  static const Shape shape =
      Fields<Row>("ActivityOverlap")
          .key("first", &Row::first, "Overlapping")
          .key("second", &Row::second, "With")
          .key("start_ms", &Row::start_ms, ">Start", Unit::milliseconds)
          .key("duration_ms", &Row::duration_ms, ">Shared", Unit::milliseconds)
          .key("thread", &Row::thread, "Thread");
  return shape;
}

const Shape& shape_of(Tag<FrameTime>) {
  using Row = FrameTime;
  static const Shape shape =
      Fields<Row>("FrameTime")
          .key("index", &Row::index, ">Frame")
          .key("start_ms", &Row::start_ms, ">Start", Unit::milliseconds)
          .key("duration_ms", &Row::duration_ms, ">Time", Unit::milliseconds)
          .key("jank", &Row::jank)
          .key("big_jank", &Row::big_jank)
          .key("gc_ms", &Row::gc_ms, ">Collecting", Unit::milliseconds)
          .key("gc_share", &Row::gc_share, ">", Unit::share)
          .column("", [](const Row& row) { return row.big_jank ? "big" : ""; });
  return shape;
}

const Shape& shape_of(Tag<FrameSummary>) {
  using Row = FrameSummary;
  static const Shape shape = Fields<Row>("FrameSummary")
                                 .key("count", &Row::count)
                                 .key("duration_ms", &Row::duration_ms)
                                 .key("fps_mean", &Row::fps_mean)
                                 .key("fps_variance", &Row::fps_variance)
                                 .key("fps_drops", &Row::fps_drops)
                                 .key("fps_drops_per_hour", &Row::fps_drops_per_hour)
                                 .key("mean_ms", &Row::mean_ms)
                                 .key("max_ms", &Row::max_ms)
                                 .key("long_frames", &Row::long_frames)
                                 .key("long_frames_per_hour", &Row::long_frames_per_hour)
                                 .key("janks", &Row::janks)
                                 .key("janks_per_10_min", &Row::janks_per_10_min)
                                 .key("big_janks", &Row::big_janks)
                                 .key("big_janks_per_10_min", &Row::big_janks_per_10_min)
                                 .key("times", &Row::times);
  return shape;
}

const Shape& shape_of(Tag<GcPause>) {
  using Row = GcPause;
  static const Shape shape = Fields<Row>("GcPause")
                                 .key("name", &Row::name, "Pause")
                                 .key("start_ms", &Row::start_ms, ">Start", Unit::milliseconds)
                                 .key("duration_ms", &Row::duration_ms, ">Time", Unit::milliseconds)
                                 .key("size_before", &Row::size_before)
                                 .key("size_after", &Row::size_after)
                                 .key("freed_size", &Row::freed_size, ">Freed", Unit::size)
                                 .key("thread", &Row::thread, "Thread");
  return shape;
}

const Shape& shape_of(Tag<GcSummary>) {
  using Row = GcSummary;
  static const Shape shape = Fields<Row>("GcSummary")
                                 .key("count", &Row::count)
                                 .key("total_ms", &Row::total_ms)
                                 .key("max_ms", &Row::max_ms)
                                 .key("freed_size", &Row::freed_size)
                                 .key("allocation_rate", &Row::allocation_rate)
                                 .key("pauses", &Row::pauses);
  return shape;
}

const Shape& shape_of(Tag<CounterSummary>) {
  using Row = CounterSummary;
  static const Shape shape = Fields<Row>("CounterSummary")
                                 .key("name", &Row::name, "Counter")
                                 .key("count", &Row::count)
                                 .key("min", &Row::min)
                                 .column(">Min", reading(&Row::min))
                                 .key("mean", &Row::mean)
                                 .column(">Mean", reading(&Row::mean))
                                 .key("max", &Row::max)
                                 .column(">Max", reading(&Row::max))
                                 .key("trend_per_second", &Row::trend_per_second)
                                 .column(">Trend", counter_trend)
                                 .key("thread", &Row::thread, "Thread");
  return shape;
}

}  // namespace heapsnap::report

#include "report/call_fields.hpp"

#include "report/format.hpp"
#include "report/inert_text.hpp"

namespace heapsnap::report {
namespace {

// What both kinds of row start with.
template <class Row>
Fields<Row> call_fields(std::string_view name) {
  return Fields<Row>(name)
      .column("Function", [](const Call& call) { return indented(call.frame.name, call.depth); })
      .all_of(&Call::frame)
      .key("depth", &Call::depth);
}

auto cost_of(Cost Call::* cost, std::uint64_t Cost::* figure) {
  return [=](const Call& call) { return call.*cost.*figure; };
}

auto time_of(Cost Call::* cost) {
  return [=](const Call& call) { return static_cast<double>((call.*cost).time_us) / 1000; };
}

std::string call_source(const Call& call) { return format_source(call.frame); }

}  // namespace

const Shape& shape_of(Tag<CallFrame>) {
  static const Shape shape = Fields<CallFrame>("CallFrame")
                                 .key("name", &CallFrame::name)
                                 .key("script_name", &CallFrame::script_name)
                                 .key("script_id", &CallFrame::script_id)
                                 .key("line", &CallFrame::line)
                                 .key("column", &CallFrame::column);
  return shape;
}

const Shape& shape_of(Tag<AllocationCall>) {
  static const Shape shape =
      call_fields<AllocationCall>("AllocationCall")
          .key("count", cost_of(&Call::self, &Cost::count), ">Count", Unit::count)
          .key("size", cost_of(&Call::self, &Cost::size), ">Self", Unit::size)
          .key("total_count", cost_of(&Call::total, &Cost::count))
          .key("total_size", cost_of(&Call::total, &Cost::size), ">Total", Unit::size)
          .key("live_count", cost_of(&Call::self, &Cost::live_count), ">Live count", Unit::count)
          .key("live_size", cost_of(&Call::self, &Cost::live_size), ">Live self", Unit::size)
          .key("total_live_count", cost_of(&Call::total, &Cost::live_count))
          .key("total_live_size", cost_of(&Call::total, &Cost::live_size), ">Live total",
               Unit::size)
          .column("Defined at", call_source);
  return shape;
}

const Shape& shape_of(Tag<TimedCall>) {
  static const Shape shape =
      call_fields<TimedCall>("TimedCall")
          .key("self_ms", time_of(&Call::self), ">Self", Unit::milliseconds)
          .key("total_ms", time_of(&Call::total), ">Total", Unit::milliseconds)
          .key("self_samples", cost_of(&Call::self, &Cost::count))
          .key("total_samples", cost_of(&Call::total, &Cost::count))
          .column("Defined at", call_source);
  return shape;
}

const Shape& shape_of(Tag<AllocationSample>) {
  using Row = AllocationSample;
  static const Shape shape = Fields<Row>("AllocationSample")
                                 .key("timestamp_ms", &Row::timestamp_ms)
                                 .key("last_id", &Row::last_id)
                                 .key("count", &Row::count)
                                 .key("size", &Row::size);
  return shape;
}

const Shape& shape_of(Tag<IdRange>) {
  static const Shape shape =
      Fields<IdRange>("IdRange")
          .key("min_id", &IdRange::min_id)
          .key("max_id", [](const IdRange& range) {
            return range.max_id == IdRange{}.max_id ? std::nullopt : std::optional(range.max_id);
          });
  return shape;
}

std::string function_name(std::string_view name) {
  return std::string(name.empty() ? "(anonymous)" : name);
}

std::string frame_label(const CallFrame& frame) {
  return function_name(frame.name) + (frame.line == 0 ? "" : " " + format_source(frame));
}

std::string indented(std::string_view name, std::uint32_t depth) {
  constexpr std::size_t kDeepestIndent = 20;
  const std::string level = depth > kDeepestIndent ? std::to_string(depth) + " " : "";
  const std::size_t width = 2 * std::min<std::size_t>(depth, kDeepestIndent);
  return std::string(width - level.size(), ' ') + level + printable(function_name(name), 40);
}

CallFrame frame_from(const Json& frame) {
  CallFrame result{frame.at("name"), frame.at("script_name")};
  shape_of(Tag<CallFrame>{}).read_figures(&result, frame);
  return result;
}

}  // namespace heapsnap::report

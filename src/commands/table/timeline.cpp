#include "heapsnap/timeline.hpp"

#include <array>
#include <variant>

#include "commands/call_trees.hpp"
#include "commands/command.hpp"
#include "commands/filters.hpp"
#include "heapsnap/error.hpp"
#include "report/call_fields.hpp"
#include "report/class_fields.hpp"
#include "report/format.hpp"
#include "report/timeline_text.hpp"

namespace heapsnap::commands {
namespace {

using report::AllocationCall;
using report::calls_as;
using report::format_size;

constexpr std::array<std::pair<std::string_view, Measure>, 4> kMeasures = {
    {{"size", Measure::size},
     {"live_size", Measure::live_size},
     {"count", Measure::count},
     {"live_count", Measure::live_count}}};

constexpr const char* kHowToRecord =
    "record them with `heapsnap capture --timeline --stacks`, or with DevTools' \"Allocations on "
    "timeline\" and its \"Allocation stack traces\"";

struct TimelineResult {
  std::optional<Timeline> timeline;  // none for a sampling profile
  Timeline::Time from_ms;
  Timeline::Time to_ms;
  std::optional<Measure> chosen_measure;
  TreeView view;
  Summary summary;

  bool has_range() const { return from_ms || to_ms; }

  // As in DevTools, the functions that allocated something themselves.
  std::vector<AllocationCall> functions() const {
    const CallTree& tree = has_range() ? timeline->call_tree() : view.tree();
    std::vector<heapsnap::Call> rows = tree.functions(chosen_measure.value_or(Measure::size));
    std::erase_if(
        rows, [](const heapsnap::Call& row) { return row.self.count == 0 && row.self.size == 0; });
    return calls_as<AllocationCall>(rows);
  }

  std::vector<AllocationCall> range_functions() const {
    std::vector<heapsnap::Call> rows = view.tree().functions(view.measure());
    std::erase_if(rows, [](const heapsnap::Call& row) { return row.self.live_count == 0; });
    return calls_as<AllocationCall>(rows);
  }

  std::vector<AllocationCall> tree_rows() const {
    return calls_as<AllocationCall>(view.all_rows());
  }
};

const Shape& shape_of(Tag<TimelineResult>) {
  using Row = TimelineResult;
  static const Shape shape =
      Fields<Row>("TimelineResult")
          .key("samples",
               [](const Row& row) {
                 return row.timeline ? row.timeline->samples() : std::vector<AllocationSample>();
               })
          .rows("functions", &Row::functions)
          .key("id_range",
               [](const Row& row) { return row.timeline->id_range(row.from_ms, row.to_ms); })
          .only_if(&Row::timeline)
          .key("total_size", [](const Row& row) { return row.summary.total_size; })
          .only_if(&Row::timeline)
          .rows("classes", [](const Row& row) -> auto& { return row.summary.classes; })
          .rows("top_down", &Row::tree_rows)
          .only_if([](const Row& row) { return row.view.is_top_down(); })
          .rows("bottom_up", &Row::tree_rows)
          .only_if([](const Row& row) { return row.view.is_bottom_up(); })
          .rows("range_functions", &Row::range_functions)
          .only_if(&Row::has_range);
  return shape;
}

std::variant<Snapshot, CallTree> open_allocations(Call& call, const std::string& file) {
  const auto load_sampled = [&] {
    return load_heap_profile(call.inputs.path_of(file), call.inputs.options());
  };
  if (call.arguments.flag("sampled")) return load_sampled();
  try {
    return call.inputs.open_allocations(file);
  } catch (const InputError& error) {
    // A pipe cannot be read a second time.
    std::error_code ignored;
    if (error.kind() != InputError::Kind::unrecognized ||
        !std::filesystem::is_regular_file(file, ignored))
      throw;
    try {
      return load_sampled();
    } catch (const InputError& second) {
      if (second.kind() != InputError::Kind::unrecognized) throw;
    }
    throw;
  }
}

CallTree mapped_and_checked(Call& call, const std::string& file, CallTree tree) {
  std::vector<std::string> warnings;
  if (tree.empty()) warnings.emplace_back("the profile has no sampled allocations");
  if (const auto folder = call.arguments.text("source_maps"))
    tree = tree.with_source_maps(*folder, warnings, call.inputs.options());
  for (const std::string& warning : warnings) call.host.warn((file + ": ").append(warning));
  return tree;
}

void say_what_is_missing(const Call& call, const Timeline& timeline) {
  std::vector<std::string_view> missing;
  if (!timeline.has_samples()) missing.emplace_back("samples");
  if (!timeline.has_stacks()) missing.emplace_back("allocation stacks");
  if (missing.empty()) return;
  const std::string message = *call.arguments.text("file") + " has no " +
                              report::joined(missing, " and no ") + "; " + kHowToRecord;
  if (call.arguments.text("collapsed") && !timeline.has_stacks()) throw UsageError(message);
  call.host.warn(message);
}

TimelineResult run_timeline(Call& call) {
  const Timeline::Time from = call.arguments.number("from");
  const Timeline::Time to = call.arguments.number("to");
  std::optional<Measure> chosen;
  for (const auto& [name, measure] : kMeasures) {
    if (call.arguments.text("by") == name) chosen = measure;
  }
  const Measure by = chosen.value_or(from || to ? Measure::live_size : Measure::size);
  const std::string file = *call.arguments.text("file");
  std::variant<Snapshot, CallTree> recording = open_allocations(call, file);
  if (CallTree* sampled = std::get_if<CallTree>(&recording)) {
    if (from || to)
      throw UsageError(file + " is a sampling profile, which has no times; " + kHowToRecord);
    return {{}, {}, {}, chosen, {call, mapped_and_checked(call, file, std::move(*sampled)), by},
            {}};
  }
  const Timeline timeline(std::get<Snapshot>(recording));
  CallTree tree = timeline.call_tree(from, to);
  say_what_is_missing(call, timeline);
  TreeView view(call, std::move(tree), by);
  return {timeline,
          from,
          to,
          chosen,
          std::move(view),
          call.prints_only_text ? Summary{} : timeline.summary(from, to, chosen_classes(call))};
}

void print_timeline(const TimelineResult& result, const Call& call, const Printer& out) {
  if (call.prints_only_text) return result.view.print_collapsed(out);
  const auto print_functions = [&] {
    if (!result.view.is_flat())
      return out.table(calls_as<AllocationCall>(result.view.shown_rows()));
    out.table(result.has_range() ? result.range_functions() : result.functions());
  };
  if (!result.timeline) {
    out.line("About " + format_size(result.view.tree().total().size) +
             ", estimated by sampling; the counts are of samples");
    out.line();
    return print_functions();
  }
  if (result.timeline->has_samples()) {
    report::print_samples(out, result.timeline->samples(), call.host.shows_unicode);
    out.line();
  }
  if (result.has_range()) {
    const auto time = [](double ms) { return report::format_trimmed(ms, 6) + " ms"; };
    out.line("Live objects from " + time(result.from_ms.value_or(0)) + " to " +
             (result.to_ms ? time(*result.to_ms) : "the end") + ":");
    out.line();
  }
  if (result.timeline->has_stacks()) {
    print_functions();
    out.line();
  }
  out.table(result.summary.classes, {.whole = static_cast<double>(result.summary.total_size)});
}

}  // namespace

Command timeline_command() {
  Parameter by =
      option(Kind::text, "by", "MEASURE",
             "what ranks functions and weighs stacks (default: size, or live_size in a range)");
  for (const auto& [name, measure] : kMeasures) by.choices.push_back(name);
  return define(
      "Show when, and by which functions, memory was allocated.\n\n"
      "FILE is an allocation timeline (.heaptimeline) or a sampling heap profile (.heapprofile). "
      "Times count from the start of the recording. \"Live\" objects are those that survived until "
      "its end.",
      {file_parameters(2), range_parameters(), class_filter_parameter(), sort_parameter(), by,
       tree_parameters(), flag("sampled", "read FILE as a .heapprofile, however it starts"),
       paging_parameters()},
      run_timeline, print_timeline);
}

}  // namespace heapsnap::commands

#include "base/text.hpp"
#include "commands/call_trees.hpp"
#include "commands/command.hpp"
#include "heapsnap/error.hpp"
#include "report/call_fields.hpp"
#include "report/format.hpp"
#include "report/profile_fields.hpp"
#include "report/profile_text.hpp"

namespace heapsnap::commands {
namespace {

using report::TimedCall;

struct ProfileResult {
  Profile profile;
  ProfileRange range;
  TreeView view;
  std::optional<std::vector<Activity>> sequence;

  std::vector<TimedCall> functions() const {
    return report::calls_as<TimedCall>(view.tree().functions(Measure::time));
  }
  std::vector<TimedCall> tree_rows() const { return report::calls_as<TimedCall>(view.all_rows()); }
};

const Shape& shape_of(Tag<ProfileResult>) {
  using Row = ProfileResult;
  const auto in_range = [](auto method) {
    return [method](const Row& row) { return (row.profile.*method)(row.range); };
  };
  static const Shape shape =
      Fields<Row>("ProfileResult")
          .key("duration_ms", [](const Row& row) { return row.profile.duration_ms(); })
          .key("threads", [](const Row& row) { return row.profile.threads(); })
          .rows("activities", in_range(&Profile::activities))
          .key("categories", in_range(&Profile::categories))
          .rows("functions", &Row::functions)
          .key("frames", in_range(&Profile::frames))
          .key("gc", in_range(&Profile::gc))
          .key("counters", in_range(&Profile::counters))
          .key("overlaps", in_range(&Profile::overlaps))
          .key("not_responding", in_range(&Profile::not_responding))
          .key("warnings", [](const Row& row) { return row.profile.warnings(); })
          .rows("top_down", &Row::tree_rows)
          .only_if([](const Row& row) { return row.view.is_top_down(); })
          .rows("bottom_up", &Row::tree_rows)
          .only_if([](const Row& row) { return row.view.is_bottom_up(); })
          .rows("sequence", [](const Row& row) -> auto& { return *row.sequence; })
          .only_if(&Row::sequence);
  return shape;
}

void write_frame_plot(const Call& call, const Profile& profile, const ProfileRange& range,
                      const std::string& path) {
  const std::string suffix = fold_case(std::filesystem::path(path).extension().string());
  if (suffix != ".png" && suffix != ".svg" && suffix != ".pdf")
    throw UsageError(path + " must end in one of .png, .svg, .pdf");
  call.python("--plot", "plot").plot_frames(profile, range, path, suffix.substr(1));
}

ProfileResult run_profile(Call& call) {
  const Arguments& arguments = call.arguments;
  ProfileRange range{arguments.number("from"), arguments.number("to")};
  const std::optional<std::uint64_t> frame = arguments.count("frame");
  if (frame && (range.from_ms || range.to_ms))
    throw UsageError("--frame is a range of its own, so it cannot go with --from or --to");
  const std::string file = *arguments.text("file");
  const std::filesystem::path path = call.inputs.path_of(file);
  Profile profile = load_profile(path, call.inputs.options());
  if (const auto folder = arguments.text("source_maps"))
    profile = profile.with_source_maps(*folder, call.inputs.options());
  for (const std::string& warning : profile.warnings())
    call.host.warn(path.string() + ": " + warning);
  if (frame) range = profile.frame_range(*frame);
  range.thread = arguments.text("thread").value_or("");

  CallTree tree = profile.call_tree(range);
  if (const auto plot = arguments.text("plot")) write_frame_plot(call, profile, range, *plot);
  if (arguments.text("collapsed") && tree.empty())
    throw UsageError(file + " has no sampled stacks here; `node --cpu-prof` has them");
  ProfileResult result{profile, range, {call, std::move(tree), Measure::time}, {}};
  const bool show_small = arguments.flag("show_small");
  if (arguments.flag("sequence") || show_small || frame)
    result.sequence = profile.sequence(range, show_small);
  return result;
}

void print_profile(const ProfileResult& result, const Call& call, const Printer& out) {
  using report::format_ms;
  if (call.prints_only_text) return result.view.print_collapsed(out);
  const auto& [profile, range, view, sequence] = result;
  std::string title = format_ms(profile.duration_ms()) + " recorded";
  if (range.from_ms || range.to_ms) {
    title += "; showing " + format_ms(range.from_ms.value_or(0)) + " to " +
             format_ms(range.to_ms.value_or(profile.duration_ms()));
  }
  out.line(title);
  report::print_frames(out, profile.frames(range));
  constexpr std::size_t kShownPauses = 5;
  report::print_collections(out, profile.gc(range),
                            call.arguments.count("top") ? Parameter::kAny : kShownPauses);
  out.section(profile.counters(range));
  report::print_categories(out, profile.categories(range));
  if (sequence) {
    out.section(*sequence);
  } else {
    out.section(profile.activities(range));
  }
  report::print_not_responding(out, profile.not_responding(range));
  out.section(profile.overlaps(range));
  out.section(view.is_flat() ? result.functions() : report::calls_as<TimedCall>(view.shown_rows()));
}

}  // namespace

Command profile_command() {
  return define(
      "Show where time went: frames, garbage collection, activities and sampled stacks.\n\n"
      "FILE is Chrome trace-event JSON, a .cpuprofile, an .htrace with a CPU profile, or a list of "
      "frame times in milliseconds. Times count from its first event.",
      {positional(Kind::input, "file", "FILE",
                  "a trace, CPU profile or frame times; - for standard input"),
       range_parameters(),
       option(Kind::count, "frame", "N", "take frame N as the range, and show its sequence"),
       option(Kind::text, "thread", "TEXT", "only threads with TEXT in their name or ids"),
       flag("sequence", "show the spans as they nest"),
       flag("show_small", "include those of 0.5 ms or less in the sequence"), tree_parameters(),
       option(Kind::output, "plot", "OUT",
              "draw frame times and collections as .png, .svg or .pdf; needs the Python package"),
       source_maps_parameter().since(2), paging_parameters()},
      run_profile, print_profile);
}

}  // namespace heapsnap::commands

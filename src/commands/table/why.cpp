#include <algorithm>
#include <limits>
#include <span>

#include "commands/command.hpp"
#include "commands/node_names.hpp"
#include "heapsnap/error.hpp"
#include "report/inert_text.hpp"
#include "report/node_fields.hpp"
#include "report/path_fields.hpp"

namespace heapsnap::commands {
namespace {

struct WhyResult {
  Paths paths;
  std::optional<Node> node;  // none for a class
};

const Shape& shape_of(Tag<WhyResult>) {
  static const Shape shape = Fields<WhyResult>("WhyResult").all_of(&WhyResult::paths);
  return shape;
}

std::size_t most_path_steps(const Call& call, bool of_node) {
  constexpr std::uint64_t kAll = std::numeric_limits<std::uint32_t>::max();
  const auto given = [&](const char* name) {
    return std::min(call.arguments.count(name).value_or(0), kAll);
  };
  // A node's steps are the rows that --top and --skip choose from.
  const std::uint64_t rows = of_node ? given("skip") + given("top") : 0;
  const std::uint64_t usual = std::max<std::uint64_t>(PathOptions::kDefaultSteps, 2 * rows);
  return static_cast<std::size_t>(std::min(call.arguments.count("steps").value_or(usual), kAll));
}

void print_path_steps(const RetainerPath& path, const Printer& out) {
  if (path.skipped_steps == 0) return out.table(path.steps);
  const std::span<const PathStep> steps = path.steps;
  const std::size_t last = std::min(out.window().top, steps.size() - steps.size() / 2);
  const std::size_t hidden = steps.size() - steps.size() / 2 - last;
  out.table(steps.first(steps.size() / 2),
            {.left_out = static_cast<std::size_t>(path.skipped_steps) + hidden});
  out.with({}).table(steps.last(last));
}

WhyResult run_why(Call& call) {
  const Arguments& arguments = call.arguments;
  if (arguments.count("paths") == 0U) throw UsageError("--paths must be 1 or more");
  if (arguments.count("steps") == 0U) throw UsageError("--steps must be 1 or more");
  const Snapshot snapshot = call.inputs.open();
  PathOptions options{static_cast<std::size_t>(arguments.count("paths").value_or(0))};
  for (const std::string& text : arguments.texts("avoid")) {
    const Release avoided = pick_release(snapshot, text);
    options.avoid_nodes.insert(options.avoid_nodes.end(), avoided.nodes.begin(),
                               avoided.nodes.end());
    options.avoid_edges.insert(options.avoid_edges.end(), avoided.edges.begin(),
                               avoided.edges.end());
  }
  WhyResult result;
  const std::string target = *arguments.text("target");
  if (names_a_node(target)) result.node = pick_node(snapshot, target);
  options.most_steps = most_path_steps(call, result.node.has_value());
  result.paths = result.node ? snapshot.why(*result.node, options)
                             : snapshot.why(pick_instances(snapshot, target), options);
  if (result.paths.unreachable_count != 0) call.inputs.warn_of_misleading_figures(snapshot);
  if (const std::string dot = arguments.text("dot").value_or("-"); dot != "-")
    write_file(dot, report::printable_lines(result.paths.to_dot()));
  return result;
}

void print_why(const WhyResult& result, const Call& call, const Printer& out) {
  const std::vector<RetainerPath>& paths = result.paths.paths;
  if (call.arguments.text("dot") == "-") {
    out.lines(result.paths.to_dot());
  } else if (!result.node) {
    report::print_merged_paths(out, result.paths);
  } else if (paths.empty()) {
    out.line("No path holds " + report::node_label(*result.node) +
             (call.arguments.text("avoid") ? " without what is avoided." : "."));
  } else {
    for (const RetainerPath& path : paths) {
      if (&path != &paths.front()) out.line();
      out.line(path.text);
      print_path_steps(path, out);
    }
  }
}

}  // namespace

Command why_command() {
  Parameter dot = option(Kind::output, "dot", "OUT", "write a Graphviz graph (default: print it)");
  dot.bare_value = "-";
  return define(
      "Show what holds a node, or the instances of a class.\n\n"
      "For a node, this is the shortest strong path from a root. For a class, the paths of all its "
      "instances are merged into a few. The program's own references come before handles, the "
      "stack, the engine's and the console's.",
      {file_parameters(),
       positional(Kind::text, "target", "@ID|CLASS", "a node, or a class's name"),
       option(Kind::count, "paths", "K",
              "find up to K paths that really differ (default: 1 for a node, 100 for a class)")
           .with_letter('k'),
       option(Kind::text, "avoid", "@ID|@ID:EDGE|CLASS", "pass over this node, reference or class")
           .repeated(),
       option(Kind::count, "steps", "N", "give only the ends of a longer path (default: 100)")
           .since(2),
       dot, paging_parameters()},
      run_why, print_why);
}

}  // namespace heapsnap::commands

#include <sstream>

#include "commands/command.hpp"
#include "commands/node_names.hpp"
#include "heapsnap/error.hpp"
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

WhyResult run_why(Call& call) {
  const Arguments& arguments = call.arguments;
  if (arguments.count("paths") == 0U) throw UsageError("--paths must be 1 or more");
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
  result.paths = result.node ? snapshot.why(*result.node, options)
                             : snapshot.why(pick_instances(snapshot, target), options);
  if (result.paths.unreachable_count != 0) call.inputs.warn_of_misleading_figures(snapshot);
  if (const std::string dot = arguments.text("dot").value_or("-"); dot != "-")
    write_file(dot, result.paths.to_dot());
  return result;
}

void print_why(const WhyResult& result, const Call& call, const Printer& out) {
  const std::vector<RetainerPath>& paths = result.paths.paths;
  if (call.arguments.text("dot") == "-") {
    std::istringstream graph(result.paths.to_dot());
    for (std::string line; std::getline(graph, line);) out.line(line);
  } else if (!result.node) {
    report::print_merged_paths(out, result.paths);
  } else if (paths.empty()) {
    out.line("No path holds " + report::node_label(*result.node) +
             (call.arguments.text("avoid") ? " without what is avoided." : "."));
  } else {
    for (const RetainerPath& path : paths) {
      if (&path != &paths.front()) out.line();
      out.line(path.text);
      out.table(path.steps);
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
       dot, paging_parameters()},
      run_why, print_why);
}

}  // namespace heapsnap::commands

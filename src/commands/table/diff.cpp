#include "heapsnap/diff.hpp"

#include <array>

#include "commands/command.hpp"
#include "heapsnap/error.hpp"
#include "report/class_fields.hpp"
#include "report/format.hpp"
#include "report/node_fields.hpp"
#include "report/path_fields.hpp"

namespace heapsnap::commands {
namespace {

struct ClassChanges {
  NodeList new_instances;
  NodeList deleted_instances;
  Paths paths;
};

struct DiffResult {
  Diff changes;
  std::vector<ClassDiff> classes;
  std::vector<GrownNode> grown{};
  std::optional<ClassChanges> of_class{};
};

const Shape& shape_of(Tag<DiffResult>) {
  using Row = DiffResult;
  static const Shape shape =
      Fields<Row>("DiffResult")
          .key("matched_by",
               [](const Row& row) { return report::match_name(row.changes.matched_by()); })
          .key("reason", [](const Row& row) { return row.changes.reason(); })
          .key("total_size_delta", [](const Row& row) { return row.changes.total_size_delta(); })
          .rows("classes", &Row::classes)
          .rows("grown", &Row::grown)
          .only_if([](const Row& row) { return !row.of_class; })
          .rows("new_instances",
                [](const Row& row) -> auto& { return row.of_class->new_instances; })
          .only_if(&Row::of_class)
          .rows("deleted_instances",
                [](const Row& row) -> auto& { return row.of_class->deleted_instances; })
          .only_if(&Row::of_class)
          .rows("paths", [](const Row& row) -> auto& { return row.of_class->paths.paths; })
          .only_if(&Row::of_class);
  return shape;
}

std::array<Snapshot, 2> open_pair(Call& call) {
  const std::vector<std::string> files = call.arguments.texts("files");
  if (files.size() == 2) return {call.inputs.open(files[0]), call.inputs.open(files[1])};
  const Series series = call.inputs.series(files);
  if (series.size() < 2)
    throw UsageError(files[0] + " has only one snapshot; name another to compare it with");
  return {call.inputs.load(series, 0), call.inputs.load(series, series.size() - 1)};
}

DiffResult run_diff(Call& call) {
  std::optional<MatchBy> match_by;
  for (const MatchBy one : {MatchBy::id, MatchBy::class_name}) {
    if (call.arguments.text("match_by") == report::match_name(one)) match_by = one;
  }
  const auto [before, after] = open_pair(call);
  const Diff changes = diff(before, after, match_by);
  if (const std::string warning = report::match_warning(changes); !warning.empty())
    call.host.warn(warning);
  if (const std::optional<std::string> name = call.arguments.text("class")) {
    const ClassDiff row = changes[*name];
    const NodeList gained = changes.new_instances(*name);
    return {changes,
            {row},
            {},
            ClassChanges{gained, changes.deleted_instances(*name), after.why(gained)}};
  }
  if (changes.matched_by() != MatchBy::id) return {changes, changes.classes()};
  return {changes, changes.classes(),
          changes.grown(call.arguments.flag("retained") ? SortKey::retained_size
                                                        : SortKey::shallow_size)};
}

void print_diff(const DiffResult& result, const Call& /*call*/, const Printer& out) {
  if (!result.of_class) {
    out.line(report::format_growth(result.changes.total_size_delta()) + " in all, matched by " +
             std::string(report::match_name(result.changes.matched_by())));
    out.line();
    out.table(result.classes);
    out.section(result.grown);
    return;
  }
  out.with({}).table(result.classes);
  if (!result.of_class->new_instances.empty()) {
    out.line();
    report::print_merged_paths(out, result.of_class->paths);
  }
  out.section(result.of_class->new_instances, {"New"});
  out.section(result.of_class->deleted_instances, {"Deleted"});
}

}  // namespace

Command diff_command() {
  return define(
      "Show what changed from one snapshot to another, by class.\n\n"
      "The figures are those of the Comparison view in Chrome DevTools, followed by the survivors "
      "that grew. Where the ids are unrelated, as between two processes, classes are compared by "
      "name instead.",
      {positional(Kind::input, "files", "A [B]",
                  "the earlier snapshot and the later; a trace alone stands for its first and last")
           .times(1, 2),
       option(Kind::text, "class", "CLASS",
              "list this class's new and deleted instances, and what holds the new ones"),
       option(Kind::text, "match_by", "HOW", "override the guess whether the ids are related")
           .one_of({"auto", "id", "class"}),
       flag("retained", "measure the survivors by retained size, not shallow"), load_parameters(),
       paging_parameters()},
      run_diff, print_diff);
}

}  // namespace heapsnap::commands

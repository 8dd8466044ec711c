#include "base/text.hpp"
#include "commands/command.hpp"
#include "commands/filters.hpp"
#include "report/class_fields.hpp"
#include "report/format.hpp"

namespace heapsnap::commands {
namespace {

struct SummaryResult {
  Snapshot snapshot;
  Summary summary;
};

const Shape& shape_of(Tag<SummaryResult>) {
  using Row = SummaryResult;
  static const Shape shape =
      Fields<Row>("SummaryResult")
          .key("total_size", [](const Row& row) { return row.summary.total_size; })
          .key("node_count", [](const Row& row) { return row.snapshot.node_count(); })
          .key("edge_count", [](const Row& row) { return row.snapshot.edge_count(); })
          .key("partial", [](const Row& row) { return row.snapshot.is_partial(); })
          .key("warnings", [](const Row& row) { return row.snapshot.warnings(); })
          .key("statistics", [](const Row& row) { return row.snapshot.statistics(); })
          .rows("classes", [](const Row& row) -> auto& { return row.summary.classes; });
  return shape;
}

SummaryResult run_summary(Call& call) {
  const Snapshot snapshot = call.inputs.open();
  SummaryOptions options = chosen_classes(call);
  options.nodes = chosen_filter(call, snapshot);
  SummaryResult result{snapshot, snapshot.summary(options)};
  call.inputs.warn_of_misleading_figures(snapshot);
  return result;
}

void print_summary(const SummaryResult& result, const Call& /*call*/, const Printer& out) {
  const Statistics statistics = result.snapshot.statistics();
  std::vector<std::string> parts;
  for (const report::Field& field : shape_of(Tag<Statistics>{}).fields) {
    const Json size = field.get(&statistics, {});
    if (field.title && size != 0)
      parts.push_back(std::string(*field.title) + " " + report::format_size(size));
  }
  out.line((result.snapshot.is_partial() ? "PARTIAL: " : "") +
           report::format_size(statistics.total) + " in " +
           with_commas(result.snapshot.node_count()) + " nodes: " + report::joined(parts, ", "));
  out.line();
  out.table(result.summary.classes, {.whole = static_cast<double>(result.summary.total_size)});
}

}  // namespace

Command summary_command() {
  return define(
      "Show what uses the memory, by class.\n\n"
      "The figures are those of the Summary view in Chrome DevTools.",
      {file_parameters(), class_filter_parameter(), filter_parameters(), sort_parameter(),
       paging_parameters()},
      run_summary, print_summary);
}

}  // namespace heapsnap::commands

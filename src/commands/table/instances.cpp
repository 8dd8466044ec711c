#include "commands/command.hpp"
#include "commands/filters.hpp"
#include "report/node_fields.hpp"

namespace heapsnap::commands {
namespace {

struct InstancesResult {
  NodeList nodes;
};

const Shape& shape_of(Tag<InstancesResult>) {
  static const Shape shape =
      Fields<InstancesResult>("InstancesResult")
          .key("count", [](const InstancesResult& result) { return result.nodes.size(); })
          .rows("instances", &InstancesResult::nodes);
  return shape;
}

InstancesResult run_instances(Call& call) {
  const Snapshot snapshot = call.inputs.open();
  return {snapshot.find({.class_name = call.arguments.text("class"),
                         .nodes = chosen_filter(call, snapshot),
                         .sort = chosen_sort(call)})};
}

void print_instances(const InstancesResult& result, const Call& /*call*/, const Printer& out) {
  out.table(result.nodes, {"Instance"});
}

}  // namespace

Command instances_command() {
  return define("List the instances of a class.",
                {file_parameters(),
                 positional(Kind::text, "class", "CLASS", "a name from `heapsnap summary`"),
                 filter_parameters(), sort_parameter(), paging_parameters()},
                run_instances, print_instances);
}

}  // namespace heapsnap::commands

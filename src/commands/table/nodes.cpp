#include "commands/command.hpp"
#include "report/inert_text.hpp"

namespace heapsnap::commands {
namespace {

struct NodesResult {
  Snapshot snapshot;
};

const Shape& shape_of(Tag<NodesResult>) {
  static const Shape shape{"NodesResult"};
  return shape;
}

NodesResult run_nodes(Call& call) { return {call.inputs.open()}; }

void print_nodes(const NodesResult& result, const Call& /*call*/, const Printer& out) {
  result.snapshot.write_nodes(
      [&](std::string_view lines) { out.sink()(report::printable_json(lines)); });
}

}  // namespace

Command nodes_command() {
  return define(
      "Print every node's figures as tab-separated text.\n\n"
      "The columns are id, distance (-5 if unreachable), shallow size, retained size, the "
      "dominator's id, detachedness, and the class as a JSON string. Rows are in file order.",
      file_parameters(2), run_nodes, print_nodes);
}

}  // namespace heapsnap::commands

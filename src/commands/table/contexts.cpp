#include "commands/command.hpp"
#include "report/node_fields.hpp"

namespace heapsnap::commands {
namespace {

struct ContextsResult {
  std::vector<NativeContext> contexts;
};

const Shape& shape_of(Tag<ContextsResult>) {
  static const Shape shape =
      Fields<ContextsResult>("ContextsResult").rows("contexts", &ContextsResult::contexts);
  return shape;
}

ContextsResult run_contexts(Call& call) { return {call.inputs.open().native_contexts()}; }

void print_contexts(const ContextsResult& result, const Call& /*call*/, const Printer& out) {
  out.table(result.contexts);
}

}  // namespace

Command contexts_command() {
  return define(
      "List the frames and realms (V8's native contexts), with the memory that is theirs alone.",
      {file_parameters(2), paging_parameters()}, run_contexts, print_contexts);
}

}  // namespace heapsnap::commands

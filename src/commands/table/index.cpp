#include "commands/command.hpp"

namespace heapsnap::commands {
namespace {

struct IndexResult {
  std::string file;
};

const Shape& shape_of(Tag<IndexResult>) {
  static const Shape shape = Fields<IndexResult>("IndexResult").key("file", &IndexResult::file);
  return shape;
}

IndexResult run_index(Call& call) {
  const std::string output = *call.arguments.text("output");
  call.inputs.open().save(output);
  return {output};
}

void print_index(const IndexResult& /*result*/, const Call& /*call*/, const Printer& /*out*/) {}

}  // namespace

Command index_command() {
  return define(
      "Save a snapshot with its results, as a file that every command opens many times faster.",
      {file_parameters(),
       positional(Kind::output, "output", "OUT", "the index to write, such as app.heapindex")
           .writing(OutputKind::index)},
      run_index, print_index);
}

}  // namespace heapsnap::commands

#include "commands/command.hpp"
#include "commands/filters.hpp"
#include "report/node_fields.hpp"

namespace heapsnap::commands {
namespace {

struct FindResult {
  NodeList nodes;
};

const Shape& shape_of(Tag<FindResult>) {
  static const Shape shape =
      Fields<FindResult>("FindResult")
          .key("count", [](const FindResult& result) { return result.nodes.size(); })
          .rows("nodes", &FindResult::nodes);
  return shape;
}

FindResult run_find(Call& call) {
  const Arguments& arguments = call.arguments;
  const Snapshot snapshot = call.inputs.open();
  return {snapshot.find(
      {.class_name = arguments.text("class"),
       .name = arguments.text("name"),
       .property = arguments.text("property"),
       .min_shallow_size = arguments.count("min_shallow").value_or(0),
       .min_retained_size = arguments.count("min_retained").value_or(0),
       .max_retained_size = arguments.count("max_retained").value_or(NodeQuery{}.max_retained_size),
       .nodes = chosen_filter(call, snapshot),
       .sort = chosen_sort(call)})};
}

void print_find(const FindResult& result, const Call& /*call*/, const Printer& out) {
  out.table(result.nodes, {"Node"});
}

}  // namespace

Command find_command() {
  return define(
      "Find nodes by class, name, property and size. A node must match everything given.",
      {file_parameters(), option(Kind::text, "class", "CLASS", "instances of this class"),
       option(Kind::text, "name", "PATTERN", "the whole name or text, in any case, with * and ?"),
       option(Kind::text, "property", "NAME", "has this property or variable"),
       option(Kind::size, "min_shallow", "SIZE", "the least shallow size, such as 10kB"),
       option(Kind::size, "min_retained", "SIZE", "the least retained size"),
       option(Kind::size, "max_retained", "SIZE", "the greatest retained size"),
       filter_parameters(), sort_parameter(), paging_parameters()},
      run_find, print_find);
}

}  // namespace heapsnap::commands

#include <algorithm>
#include <numeric>

#include "analysis/values/tables.hpp"
#include "commands/command.hpp"
#include "commands/filters.hpp"
#include "commands/node_names.hpp"
#include "heapsnap/error.hpp"
#include "report/value_fields.hpp"

namespace heapsnap::commands {
namespace {

struct SelectResult {
  ValueTable table;
  std::vector<std::size_t> order{};  // empty for the table's own

  std::size_t count() const { return table.row_count; }
};

const Shape& shape_of(Tag<SelectResult>) {
  using Row = SelectResult;
  static const Shape shape =
      Fields<Row>("SelectResult")
          .key("count", &Row::count)
          .key("columns", [](const Row& row) -> auto& { return row.table.columns; })
          .key("notes", [](const Row& row) { return row.table.notes; })
          .rows("rows", &Row::count, [](const Row& row, const report::Window& window) {
            return report::rows_json(row.table, window, row.order);
          });
  return shape;
}

std::vector<std::size_t> order_of_entries(const ValueTable& table, SortKey key) {
  if (key != SortKey::retained_size && key != SortKey::shallow_size)
    throw UsageError("entries can be sorted only by their retained or shallow size");
  const std::string name = key == SortKey::retained_size ? "retained_size" : "shallow_size";
  const ValueColumn& sizes = *std::ranges::find(table.columns, name, &ValueColumn::name);
  std::vector<std::size_t> order(table.row_count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{},
                           [&](std::size_t row) { return sizes.numbers[row]; });
  return order;
}

SelectResult run_select(Call& call) {
  const std::string source = *call.arguments.text("class");
  const std::vector<std::string> fields = call.arguments.texts("fields");
  const bool is_by_holder = call.arguments.flag("by_holder");
  if (is_by_holder && (!fields.empty() || names_a_node(source)))
    throw UsageError("--by-holder takes a class, and no fields");
  const Snapshot snapshot = call.inputs.open();
  const ShownRows shown{call.window().skip, call.window().top};
  Task task(snapshot.heap().options());
  const NodeFilter filter = chosen_filter(call, snapshot);
  if (names_a_node(source)) {
    if (filter != NodeFilter{})
      throw UsageError("filters choose among a class's instances, not a collection's entries");
    const bool is_sorted = call.arguments.text("sort").has_value();
    SelectResult result{tabulate_entries(snapshot.heap(), task, pick_node(snapshot, source).index(),
                                         fields, is_sorted ? ShownRows{} : shown)};
    if (is_sorted) result.order = order_of_entries(result.table, chosen_sort(call));
    return result;
  }
  const NodeList nodes =
      snapshot.find({.class_name = source, .nodes = filter, .sort = chosen_sort(call)});
  if (!is_by_holder)
    return {tabulate_fields(snapshot.heap(), task, nodes.indexes(), fields, shown)};
  const ShownRows with_paths{shown.skip, call.arguments.count("top").value_or(kHoldersWithPaths)};
  return {tabulate_holders(snapshot.heap(), task, nodes.indexes(), with_paths)};
}

void print_select(const SelectResult& result, const Call& /*call*/, const Printer& out) {
  report::print_value_table(result.table, out, result.order);
}

}  // namespace

Command select_command() {
  return define(
      "Tabulate fields of a class's instances, or the entries of a collection.\n\n"
      "With @ID in place of a class, each entry of that Map, Set, array or object is a row, in its "
      "own order unless --sort is given, and the fields are those of the entry's value.",
      {file_parameters(),
       positional(Kind::text, "class", "CLASS", "a name from `heapsnap summary`, or @ID"),
       positional(Kind::text, "fields", "FIELD", "such as url, res.statusCode or items[0]")
           .times(0),
       flag("by_holder", "group the instances by the object that dominates them"),
       filter_parameters(), sort_parameter(), paging_parameters()},
      run_select, print_select);
}

}  // namespace heapsnap::commands

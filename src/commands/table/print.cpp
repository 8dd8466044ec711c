#include <algorithm>

#include "analysis/values/primitives.hpp"
#include "commands/command.hpp"
#include "commands/node_names.hpp"
#include "heapsnap/values.hpp"
#include "report/plain_value.hpp"

namespace heapsnap::commands {
namespace {

// Three levels of a hundred items would be a million.
constexpr std::size_t kValuesByDefault = 3'000;

struct PrintResult {
  std::uint64_t id;
  Value value;
  std::vector<std::string> notes;
};

const Shape& shape_of(Tag<PrintResult>) {
  using Row = PrintResult;
  static const Shape shape =
      Fields<Row>("PrintResult")
          .key("id", &Row::id)
          .key("value", [](const Row& row) { return report::value_json(row.value); })
          .key("text", [](const Row& row) { return format_value(row.value); })
          .key("notes", &Row::notes);
  return shape;
}

// Its callers recurse as deep as the value, which its limits bound.
bool any_part(const Value& value, bool (*test)(const Value&)) {
  return std::ranges::any_of(value.keys, test) || std::ranges::any_of(value.items, test) ||
         std::ranges::any_of(value.fields, test, &ValueField::value);
}

bool may_lack_numbers(const Value& value) {
  if (value.kind == Value::Kind::string) return false;
  if (value.kind == Value::Kind::unknown) return value.text != "string" && value.text != "bigint";
  return value.is_incomplete || any_part(value, may_lack_numbers);
}

bool ran_out_of_room(const Value& value) {
  return (value.kind == Value::Kind::opaque && value.is_abridged) ||
         any_part(value, ran_out_of_room);
}

PrintResult run_print(Call& call) {
  const Node node = chosen_node(call);
  const auto depth = call.arguments.count("depth");
  const auto items = call.arguments.count("items");
  const auto characters = call.arguments.count("characters");
  ValueLimits limits;
  limits.depth = depth.value_or(limits.depth);
  limits.items = items.value_or(limits.items);
  limits.characters = characters.value_or(limits.characters);
  if (!depth && !items && !characters) limits.values = kValuesByDefault;
  PrintResult result{node.id(), read_value(node, limits), {}};
  if (ran_out_of_room(result.value))
    result.notes.emplace_back(
        "Some objects stay closed, to keep this short. Raise --items for more.");
  if (may_lack_numbers(result.value) && could_record_numbers(node.snapshot().graph()))
    result.notes.emplace_back(kHowToRecordNumbers);
  return result;
}

void print_print(const PrintResult& result, const Call& /*call*/, const Printer& out) {
  out.lines(format_value(result.value));
  for (const std::string& note : result.notes) out.block("\n" + note);
}

}  // namespace

Command print_command() {
  return define(
      "Print an object's value, as console.log would.\n\n"
      "What the file lacks, such as a small integer or the end of a long string, is marked as "
      "unknown.",
      {file_parameters(), node_parameters(),
       option(Kind::count, "depth", "N", "levels to open below it (default: 2)"),
       option(Kind::count, "items", "N", "items or fields of each object (default: 100)"),
       option(Kind::count, "characters", "N", "characters of each string (default: 10000)")},
      run_print, print_print);
}

}  // namespace heapsnap::commands

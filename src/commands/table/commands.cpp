#include <map>

#include "commands/command.hpp"
#include "commands/help.hpp"
#include "report/format.hpp"

namespace heapsnap::commands {
namespace {

// Every shape that some result has, by name.
using Shapes = std::map<std::string_view, const Shape*>;

struct CommandsResult {
  std::vector<Command> commands;
  Shapes shapes;
};

std::string type_name(const report::Type& type) {
  using enum report::Type::Kind;
  switch (type.kind) {
    case boolean: return "boolean";
    case integer: return "integer";
    case number: return "number";
    case text: return "text";
    case record: return std::string(type.shape().name);
    case any: break;
  }
  return "any";
}

Json keys_of(const Shape& shape) {
  Json keys = Json::array();
  for (const report::Field& field : shape.fields) {
    if (field.key.empty()) continue;
    keys.push_back({{"key", field.key},
                    {"type", type_name(field.type)},
                    {"is_list", field.type.is_list},
                    {"is_nullable", field.type.is_nullable},
                    {"is_optional", static_cast<bool>(field.is_present)}});
  }
  return keys;
}

}  // namespace

const Shape& shape_of(Tag<Parameter>) {
  static const Shape shape =
      Fields<Parameter>("Parameter")
          .key("name", &Parameter::name)
          .key("kind", &Parameter::kind)
          .key("help", &Parameter::help)
          .key("is_positional", &Parameter::is_positional)
          .key("is_required", [](const Parameter& parameter) { return parameter.least != 0; })
          .key("is_list", [](const Parameter& parameter) { return parameter.most > 1; })
          .key("takes_pairs", &Parameter::takes_pairs)
          .key("choices", &Parameter::choices);
  return shape;
}

const Shape& shape_of(Tag<Command>) {
  static const Shape shape =
      Fields<Command>("Command")
          .key("name", &Command::name)
          .key("help", &Command::help)
          .key("parameters", &Command::parameters)
          .key("result", [](const Command& command) { return command.result->name; });
  return shape;
}

namespace {

const Shape& shape_of(Tag<CommandsResult>) {
  static const Shape shape = Fields<CommandsResult>("CommandsResult")
                                 .key("commands", &CommandsResult::commands)
                                 .key("types", [](const CommandsResult& result) {
                                   Json types = Json::object();
                                   for (const auto& [name, one] : result.shapes)
                                     types[std::string(name)] = keys_of(*one);
                                   return types;
                                 });
  return shape;
}

CommandsResult run_commands(Call& /*call*/) {
  CommandsResult result{all_commands(), {}};
  std::vector<const Shape*> waiting;
  waiting.reserve(result.commands.size());
  for (const Command& command : result.commands) waiting.push_back(command.result);
  while (!waiting.empty()) {
    const Shape* shape = waiting.back();
    waiting.pop_back();
    if (!result.shapes.emplace(shape->name, shape).second) continue;
    for (const report::Field& field : shape->fields) {
      if (field.type.shape != nullptr) waiting.push_back(&field.type.shape());
    }
  }
  return result;
}

std::string table_cell(std::string_view text) {
  std::string cell;
  for (const char letter : text) cell += letter == '|' ? "\\|" : std::string(1, letter);
  return cell;
}

std::string keys_text(const Shape& shape) {
  return report::joined(keys_of(shape), ", ", [](const Json& key) {
    return "`" + key["key"].get<std::string>() + "`" + (key["is_optional"] ? "?" : "") + " (" +
           (key["is_list"] ? "list of " : "") + key["type"].get<std::string>() +
           (key["is_nullable"] ? " or null)" : ")");
  });
}

void print_commands(const CommandsResult& result, const Call& /*call*/, const Printer& out) {
  out.block("# Commands\n");
  out.block(wrapped("This page is what `heapsnap commands` prints. " + std::string(kExitStatuses) +
                    " `--json` prints the keys that are listed; one with a question mark is there "
                    "only when it is asked for. "
                    "A flag can be abbreviated. In a request to the [C](c.md) or [C++](cpp.md) "
                    "API, a flag is a key with underscores for its dashes."));
  Shapes records = result.shapes;
  for (const Command& command : result.commands) {
    out.block("\n## " + std::string(command.name) + "\n\n    " + usage_line(command) + "\n\n" +
              wrapped(command.help));
    if (!command.parameters.empty()) out.block("\n| Parameter | Meaning |\n|---|---|");
    for (const Parameter& parameter : command.parameters) {
      const std::string key =
          parameter.is_positional ? " (`" + std::string(parameter.name) + "`)" : "";
      out.block("| `" + table_cell(parameter_usage(parameter)) + "`" + key + " | " +
                table_cell(parameter_help(parameter)) + " |");
    }
    if (!command.result->fields.empty())
      out.block("\n" + wrapped("Keys: " + keys_text(*command.result) + "."));
    records.erase(command.result->name);
  }
  out.block("\n## Records\n\n| Record | Keys |\n|---|---|");
  for (const auto& [name, shape] : records)
    out.block("| " + std::string(name) + " | " + keys_text(*shape) + " |");
}

}  // namespace

Command commands_command() {
  return define("List every command, with its parameters and the keys of its result.", Parameters{},
                run_commands, print_commands);
}

}  // namespace heapsnap::commands

#include "commands/command.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "heapsnap/error.hpp"
#include "report/format.hpp"

namespace heapsnap::commands {

#define HEAPSNAP_COMMAND(name) Command name##_command();
#include "command_names.inc"
#undef HEAPSNAP_COMMAND

std::vector<Parameter> with_force(Parameters parameters) {
  if (std::ranges::count(parameters.all, Kind::output, &Parameter::kind) != 0) {
    parameters.all.push_back(flag("force", "replace an output even if it is a recording").since(2));
  }
  return std::move(parameters.all);
}

const std::vector<Command>& all_commands() {
  static const std::vector<Command> table = [] {
    std::vector<Command> commands;
#define HEAPSNAP_COMMAND(word) commands.emplace_back(word##_command()).name = #word;
#include "command_names.inc"
#undef HEAPSNAP_COMMAND
    return commands;
  }();
  return table;
}

const Command& command_named(std::string_view name) {
  const std::vector<Command>& table = all_commands();
  if (const auto found = std::ranges::find(table, name, &Command::name); found != table.end())
    return *found;
  throw UsageError(
      "there is no command " + json_quoted(name) + "; there are " +
      report::joined(table, ", ", [](const Command& command) { return command.name; }));
}

}  // namespace heapsnap::commands

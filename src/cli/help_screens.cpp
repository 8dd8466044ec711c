#include "cli/help_screens.hpp"

#include "cli/command_line.hpp"
#include "commands/help.hpp"

namespace heapsnap::cli {
namespace {

std::string help_entry(const std::string& name, std::string_view help, std::size_t column) {
  const std::string start = "  " + name;
  const std::string gap = start.size() + 2 > column ? "\n" + std::string(column, ' ')
                                                    : std::string(column - start.size(), ' ');
  return start + gap + commands::wrapped(help, column) + "\n";
}

}  // namespace

std::string program_help() {
  std::string help =
      "usage: heapsnap COMMAND ... | --version\n\n"
      "A fast JavaScript heap analyser whose numbers equal Chrome DevTools'.\n\ncommands:\n";
  for (const commands::Command& command : commands::all_commands())
    help += help_entry(std::string(command.name), command.summary(), 13);
  return help + "\n`heapsnap COMMAND --help` says more.\n" + std::string(commands::kExitStatuses) +
         "\n";
}

std::string command_help(const commands::Command& command) {
  std::string help =
      "usage: " + commands::usage_line(command) + "\n\n" + commands::wrapped(command.help) + "\n";
  for (const bool positional : {true, false}) {
    const ParameterList list = parameters_of(command, positional);
    if (!list.empty()) help += positional ? "\narguments:\n" : "\noptions:\n";
    for (const commands::Parameter* parameter : list)
      help += help_entry(parameter_usage(*parameter), parameter_help(*parameter), 26);
  }
  return help;
}

}  // namespace heapsnap::cli

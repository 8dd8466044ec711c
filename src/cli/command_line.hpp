// A command's parameters as words and flags.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "commands/command.hpp"

namespace heapsnap::cli {

struct CommandLine {
  commands::Arguments arguments;
  bool wants_json = false;
  bool wants_help = false;
};

/// `words` follow the command's name. Flags may be abbreviated, and may stand between the other
/// words. Throws UsageError.
CommandLine parse_command_line(const commands::Command& command,
                               std::span<const std::string> words);

using ParameterList = std::vector<const commands::Parameter*>;
/// The positional parameters, or else the flags, with those that only a command line has.
ParameterList parameters_of(const commands::Command& command, bool positional);

}  // namespace heapsnap::cli

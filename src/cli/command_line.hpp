// A command's parameters as words and flags.
#pragma once

#include <span>
#include <string>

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

std::string program_help();
std::string command_help(const commands::Command& command);

}  // namespace heapsnap::cli

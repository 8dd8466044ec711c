// What --help prints.
#pragma once

#include <string>

#include "commands/command.hpp"

namespace heapsnap::cli {

std::string program_help();
std::string command_help(const commands::Command& command);

}  // namespace heapsnap::cli

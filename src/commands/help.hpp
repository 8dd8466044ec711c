// A command's description for people.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "commands/command.hpp"

namespace heapsnap::commands {

inline constexpr std::string_view kExitStatuses =
    "Exit status: 0 fine, 1 a leak or a broken budget, 2 anything that went wrong.";

/// Such as "heapsnap why FILE @ID|CLASS [options]".
std::string usage_line(const Command& command);
/// Such as "-k, --paths K".
std::string parameter_usage(const Parameter& parameter);
/// With its choices, and whether it can be repeated.
std::string parameter_help(const Parameter& parameter);

/// Breaks long lines between words, for text that starts at column `indent` and stays there.
std::string wrapped(std::string_view text, std::size_t indent = 0);

}  // namespace heapsnap::commands

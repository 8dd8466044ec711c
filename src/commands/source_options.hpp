// What the commands that show lines of source share.
#pragma once

#include "commands/arguments.hpp"
#include "commands/parameters.hpp"
#include "heapsnap/sites.hpp"

namespace heapsnap::commands {

/// --sources and --no-sources.
Parameters source_parameters();
/// Throws UsageError if both are given.
SourceOptions chosen_sources(const Arguments& arguments);

}  // namespace heapsnap::commands

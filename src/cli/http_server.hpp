#pragma once

#include "cli/cli.hpp"
#include "commands/http.hpp"

namespace heapsnap::cli {

/// Serves until the console is interrupted. Throws UsageError if the port cannot be had.
void serve_http(const commands::Service& service, const Console& console);

}  // namespace heapsnap::cli

// The files that a command writes for a CI service.
#pragma once

#include "commands/call.hpp"
#include "report/outcomes.hpp"

namespace heapsnap::commands {

/// --junit and --markdown.
Parameters outcome_parameters();
void write_outcomes(const Call& call, const report::Outcomes& outcomes);

}  // namespace heapsnap::commands

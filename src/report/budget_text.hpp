// The wording of budgets, from their JSON as in leak_text.hpp. All of it is printable.
#pragma once

#include <string>

#include "report/json.hpp"
#include "report/outcomes.hpp"

namespace heapsnap::report {

/// What is limited.
std::string budget_title(const Json& result);
/// The figure and its limit, in a line.
std::string budget_headline(const Json& result);
/// That line, and what holds the excess.
std::string budget_text(const Json& result);

std::string budgets_headline(const Json& report);
std::string budgets_text(const Json& report);
Outcomes budgets_outcomes(const Json& report);

}  // namespace heapsnap::report

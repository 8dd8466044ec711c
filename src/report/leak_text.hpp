// The wording of leaks. It is made from their JSON, which is all that a stored result has.
// All of it is printable.
#pragma once

#include <string>
#include <vector>

#include "report/outcomes.hpp"
#include "report/shape.hpp"

namespace heapsnap::report {

std::string cut_text(const Json& cut);

/// What grows and how fast, in a line.
std::string leak_headline(const Json& leak);
/// That line, and the details below it.
std::string leak_text(const Json& leak);

/// The verdict, in a line.
std::string verdict_headline(const Json& report);
/// What else the series shows, in sentences.
std::vector<std::string> verdict_notes(const Json& report);
/// Both, and the findings in the window.
std::string verdict_text(const Json& report, const Window& window);
Outcomes verdict_outcomes(const Json& report);

}  // namespace heapsnap::report

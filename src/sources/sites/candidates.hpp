#pragma once

#include <string_view>
#include <vector>

#include "sources/sites/program_sources.hpp"

namespace heapsnap::sites {

/// The verb of a line that may do anything to a name.
inline constexpr std::string_view kUses = "uses";

/// A line that may be at fault.
struct Candidate {
  NodeIndex script;
  js::TokenIndex token;
  int score;
  std::string_view verb;
  std::string_view event{};
};

/// The few that are worth showing, best first.
std::vector<Site> best_sites(std::vector<Candidate> candidates, ProgramSources& sources);

}  // namespace heapsnap::sites

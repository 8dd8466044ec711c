#pragma once

#include <string>
#include <vector>

#include "heapsnap/sites.hpp"
#include "sources/sites/clues.hpp"
#include "sources/sites/program_sources.hpp"

namespace heapsnap::sites {

struct FoundSites {
  std::vector<Site> sites;  ///< up to three, best first
  std::string event;        ///< that the best one listens for, if its call says so
  std::string note;         ///< about the first file that was wanted and could not be read
};

/// Scores every line that the clues lead to. docs/sources.md gives the method.
FoundSites find_sites(const Clues& clues, const Heap& heap, ProgramSources& sources, Task& task);

}  // namespace heapsnap::sites

#pragma once

#include <vector>

#include "sources/sites/clues.hpp"
#include "sources/sites/program_sources.hpp"
#include "sources/sites/usages.hpp"

namespace heapsnap::sites {

struct HolderUsage {
  NodeIndex script;
  Usage usage;
  bool is_home;  ///< whether the script declares the holder
};

/// The uses of a field or variable: in the scripts that declare it, and if none of those adds to
/// it, in all that can see it.
std::vector<HolderUsage> find_holder_usages(const Holder& holder, const Heap& heap,
                                            ProgramSources& sources, Task& task);

}  // namespace heapsnap::sites

#pragma once

#include <cstdint>
#include <vector>

#include "leaks/census/census.hpp"
#include "leaks/explain/describe.hpp"
#include "leaks/judge/verdict.hpp"

namespace heapsnap::leaks {

struct Findings {
  std::vector<Draft> drafts;
  std::int64_t unexplained_size = 0;  ///< of the growths that are in no draft
};

/// Makes one finding of each bug, and lists the other growth that is worth a line.
Findings draft_findings(LastSnapshot& last, const Census& census, std::vector<Growth> growths,
                        Task& task);

}  // namespace heapsnap::leaks

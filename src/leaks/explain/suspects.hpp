#pragma once

#include <vector>

#include "leaks/census/last_snapshot.hpp"
#include "leaks/explain/describe.hpp"

namespace heapsnap::leaks {

/// What one snapshot alone suggests: where retained memory piles up, and who holds detached DOM.
std::vector<Draft> draft_suspects(LastSnapshot& only, Task& task);

}  // namespace heapsnap::leaks

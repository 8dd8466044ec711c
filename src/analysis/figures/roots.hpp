// Which of the root's children belong to the program. DevTools has two different answers.
#pragma once

#include <vector>

#include "heapsnap/graph.hpp"

namespace heapsnap {

/// Where distances start, once per edge of the root. Many producers write none.
std::vector<NodeIndex> user_roots(const Graph& graph);

/// Where the page's own objects start, which handles and stacks do not share in retaining.
std::vector<NodeIndex> page_roots(const Graph& graph);

}  // namespace heapsnap

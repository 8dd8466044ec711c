// Names the variables of a block, which older versions of V8 write as numbered edges. Vitest wraps
// each module in a block.
#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "heapsnap/graph.hpp"
#include "sources/js/scopes.hpp"

namespace heapsnap {

using NamedEdge = std::pair<EdgeIndex, std::string_view>;

/// Those edges of a scope in the heap whose variable can be told, each with its name.
/// `block` is the scope's code.
std::vector<NamedEdge> name_block_variables(const Graph& graph, NodeIndex scope,
                                            const js::Scope& block, const js::Tokens& tokens);

}  // namespace heapsnap

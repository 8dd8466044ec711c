#include "graph/graph_columns.hpp"

#include <algorithm>

namespace heapsnap {

bool has_sound_scopes(const Graph& graph) {
  std::uint64_t variables = 0;
  std::uint64_t uses = 0;
  for (const Scope& scope : graph.scopes) {
    if (raw(scope.script) >= graph.node_count()) return false;
    variables += scope.variable_count;
    uses += scope.use_count;
  }
  return variables == graph.scope_variables.size() && uses == graph.scope_uses.size() &&
         std::ranges::all_of(graph.scope_variables,
                             [&](StringIndex name) { return raw(name) < graph.strings.size(); });
}

}  // namespace heapsnap

#include "graph/graph_copy.hpp"

#include <algorithm>

#include "graph/graph_columns.hpp"

namespace heapsnap {
namespace {

template <class Items>
void copy_column(Items& to, const Items& from) {
  to.resize(from.size());
  std::ranges::copy(from, to.begin());
}

void copy_column(SizeColumn& to, const SizeColumn& from) {
  to = SizeColumn(from.size(), from.is_wide() ? ~std::uint64_t{0} : 0);
  to.visit([&](auto& copy) {
    from.visit([&](const auto& column) { std::ranges::copy(column, copy.begin()); });
  });
}

}  // namespace

Graph copy_graph(const Graph& from) {
  Graph to;
  for_each_column(
      [](std::string_view, auto& copy, const auto& column) { copy_column(copy, column); }, to,
      from);
  for (const StringIndex index : IndexRange<StringIndex>(from.strings.size())) {
    to.strings.add(from.strings.exact(index));
  }
  to.root = from.root;
  to.node_type_names = from.node_type_names;
  to.edge_type_names = from.edge_type_names;
  to.trace_nodes = from.trace_nodes;
  to.total_self_size = from.total_self_size;
  to.extra_native_bytes = from.extra_native_bytes;
  to.has_detachedness_field = from.has_detachedness_field;
  to.has_stable_ids = from.has_stable_ids;
  to.is_partial = from.is_partial;
  to.warnings = from.warnings;
  return to;
}

}  // namespace heapsnap

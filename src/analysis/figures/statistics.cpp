#include "analysis/figures/statistics.hpp"

#include <array>
#include <cstdint>

#include "engines/v8_names.hpp"
#include "graph/bit_set.hpp"

namespace heapsnap {
namespace {

bool has_own_category(NodeType type) {
  return type == NodeType::native || type == NodeType::hidden || type == NodeType::code ||
         type == NodeType::string || type == NodeType::concatenated_string ||
         type == NodeType::sliced_string;
}

// Sums the stores that exactly one edge enters.
std::uint64_t unshared_size(const Graph& graph, const SizeColumn& sizes, const NodeSet& stores,
                            Task& task) {
  NodeSet entered(graph.node_count());
  NodeSet shared(graph.node_count());
  for (const EdgeIndex edge : IndexRange<EdgeIndex>(graph.edge_count())) {
    task.poll(raw(edge));
    const NodeIndex target = graph.edge_targets[edge];
    if (stores.contains(target) && !entered.visit(target)) shared.insert(target);
  }
  std::uint64_t total = 0;
  stores.for_each([&](NodeIndex store) { total += shared.contains(store) ? 0 : sizes[store]; });
  return total;
}

}  // namespace

Statistics compute_statistics(const Graph& graph, const SizeColumn& shallow_sizes, Task& task) {
  Statistics result;
  std::array<std::uint64_t, 256> by_type{};
  NodeSet array_stores(graph.node_count());
  for (const NodeIndex node : graph.nodes()) {
    task.poll(raw(node));
    const NodeType type = graph.node_types[node];
    const std::uint64_t size = shallow_sizes[node];
    by_type[raw(type)] += size;
    if (type == NodeType::native && graph.name(node) == v8::kArrayBufferData) {
      result.typed_arrays += size;
    } else if (!has_own_category(type) && graph.name(node) == v8::kArray) {
      result.js_arrays += size;
      const NodeIndex store = graph.follow(node, EdgeType::internal, v8::kElementsEdge);
      if (store != kNoNode && shallow_sizes[store] != 0) array_stores.insert(store);
    }
  }
  result.js_arrays += unshared_size(graph, shallow_sizes, array_stores, task);

  result.total = graph.total_self_size + graph.extra_native_bytes;
  result.native = by_type[raw(NodeType::native)] + graph.extra_native_bytes;
  result.v8_heap = result.total - result.native;
  result.system = by_type[raw(NodeType::hidden)];
  result.code = by_type[raw(NodeType::code)];
  result.strings = by_type[raw(NodeType::string)] + by_type[raw(NodeType::concatenated_string)] +
                   by_type[raw(NodeType::sliced_string)];
  result.other_js = static_cast<std::int64_t>(result.v8_heap - result.code - result.strings -
                                              result.js_arrays - result.system);
  result.other_native = result.native - result.typed_arrays;
  return result;
}

}  // namespace heapsnap

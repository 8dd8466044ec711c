#include "analysis/query/filters.hpp"

#include <algorithm>
#include <functional>

#include "analysis/query/native_contexts.hpp"
#include "analysis/query/string_copies.hpp"
#include "engines/v8_names.hpp"
#include "graph/reach.hpp"
#include "heapsnap/error.hpp"

namespace heapsnap {
namespace {

template <class Test>
NodeSet nodes_where(const Graph& graph, const Test& test) {
  NodeSet nodes(graph.node_count());
  for (const NodeIndex node : graph.nodes()) nodes.insert_if(node, test(node));
  return nodes;
}

// The reachable nodes that a search from the root misses without the blocked edges.
template <class IsBlocked>
NodeSet retained_by_edges(const Heap& heap, Task& task, const IsBlocked& is_blocked) {
  const Graph& graph = heap.graph();
  const NodeSet reached = reach_from_root(graph, task, is_blocked);
  const NodeColumn<Distance>& distances = heap.distances(task);
  return nodes_where(graph, [&](NodeIndex node) {
    return !reached.contains(node) && distances[node] != kUnreachable;
  });
}

NodeSet retained_by_nodes(const Heap& heap, Task& task, const NodeSet& holders) {
  const Graph& graph = heap.graph();
  return retained_by_edges(heap, task, [&](NodeIndex, EdgeIndex edge) {
    return holders.contains(graph.edge_targets[edge]);
  });
}

// A listener's callback is the handler if it has code; else it may be a wrapper around one.
NodeSet event_handlers(const Graph& graph) {
  const NodeSet has_code = nodes_where(graph, [&](NodeIndex node) {
    return std::ranges::any_of(graph.edges(node),
                               [&](EdgeIndex edge) { return graph.edge_text(edge) == "code"; });
  });
  NodeSet callbacks(graph.node_count());
  for (const NodeIndex node : graph.nodes()) {
    if (graph.name(node) != v8::kEventListener) continue;
    const IndexRange<EdgeIndex> edges = graph.edges(node);
    const auto first =
        std::ranges::find_if(edges, [&](EdgeIndex edge) { return graph.edge_name(edge) == "1"; });
    if (first != edges.end()) callbacks.insert(graph.edge_targets[*first]);
  }
  NodeSet handlers(graph.node_count());
  callbacks.for_each([&](NodeIndex callback) {
    const IndexRange<EdgeIndex> edges = graph.edges(callback);
    const auto wrapped = std::ranges::find_if(
        edges, [&](EdgeIndex edge) { return has_code.contains(graph.edge_targets[edge]); });
    handlers.insert(has_code.contains(callback) || wrapped == edges.end()
                        ? callback
                        : graph.edge_targets[*wrapped]);
  });
  return handlers;
}

NodeSet duplicated_strings(const Heap& heap, Task& task) {
  NodeSet nodes(heap.graph().node_count());
  for (const StringCopies& copies : find_string_copies(heap, task)) {
    for (const NodeIndex node : copies.nodes) nodes.insert(node);
  }
  return nodes;
}

NodeSet owned_by(const Graph& graph, const ContextAttribution& attribution, std::uint32_t owner) {
  return nodes_where(graph, [&](NodeIndex node) { return attribution.owners[node] == owner; });
}

NodeSet subset_nodes(const Heap& heap, Task& task, Subset subset) {
  const Graph& graph = heap.graph();
  switch (subset) {
    case Subset::detached_dom:
      return retained_by_nodes(heap, task, nodes_where(graph, [&](NodeIndex node) {
                                 return graph.detachedness[node] == Detachedness::detached;
                               }));
    case Subset::contexts:
      return retained_by_nodes(heap, task, nodes_where(graph, [&](NodeIndex node) {
                                 return v8::is_context(graph.name(node));
                               }));
    case Subset::console:
      return retained_by_edges(heap, task, [&](NodeIndex source, EdgeIndex edge) {
        return graph.node_types[source] == NodeType::synthetic &&
               graph.edge_text(edge).ends_with(v8::kConsoleEdgeSuffix);
      });
    case Subset::event_handlers: return retained_by_nodes(heap, task, event_handlers(graph));
    case Subset::duplicated_strings: return duplicated_strings(heap, task);
    case Subset::shared_native_context:
      return owned_by(graph, attribute_native_contexts(graph, task), ContextAttribution::kShared);
    case Subset::no_native_context:
      return owned_by(graph, attribute_native_contexts(graph, task), ContextAttribution::kNone);
    case Subset::all: break;
  }
  return nodes_where(graph, [](NodeIndex) { return true; });
}

NodeSet context_nodes(const Graph& graph, Task& task, NodeIndex context) {
  const ContextAttribution attribution = attribute_native_contexts(graph, task);
  if (!std::ranges::binary_search(attribution.contexts, context)) {
    throw UsageError("node #" + std::to_string(raw(context)) + " is not a native context");
  }
  return owned_by(graph, attribution, attribution.owners[context]);
}

}  // namespace

NodeSet apply_filter(const Heap& heap, Task& task, const NodeFilter& filter) {
  const Graph& graph = heap.graph();
  const NodeSet subset = subset_nodes(heap, task, filter.only);
  const NodeSet in_context =
      filter.native_context ? context_nodes(graph, task, *filter.native_context) : NodeSet();
  return nodes_where(graph, [&](NodeIndex node) {
    return subset.contains(node) && (!filter.native_context || in_context.contains(node)) &&
           (!filter.min_id || graph.node_ids[node] > *filter.min_id) &&
           (!filter.max_id || graph.node_ids[node] <= *filter.max_id);
  });
}

}  // namespace heapsnap

// The compact graph that every reader fills: what the file says, before any analysis.
//
// A Snapshot owns its Graph and hands it out const, so it is safe to read from any thread. It was
// validated on load: every index that it holds is in range.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "heapsnap/column.hpp"
#include "heapsnap/export.hpp"
#include "heapsnap/index_types.hpp"
#include "heapsnap/string_pool.hpp"

namespace heapsnap {

/// V8's node types. A file's other types get the values after these; see Graph::node_type_names.
enum class NodeType : std::uint8_t {
  hidden,
  array,
  string,
  object,
  code,
  closure,
  regexp,
  number,
  native,
  synthetic,
  concatenated_string,
  sliced_string,
  symbol,
  bigint,
  object_shape,
  wasm_object,
  undefined,  ///< a type number that the file uses but does not list
};

/// V8's edge types. A file's other types get the values after these, and are strong.
enum class EdgeType : std::uint8_t { context, element, property, internal, hidden, shortcut, weak };

enum class Detachedness : std::uint8_t { unknown, attached, detached };

/// A place in a script, in the file's own numbers. V8 counts lines and columns from 0.
struct Location {
  std::uint32_t script_id = 0;
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  auto operator<=>(const Location&) const = default;
};

/// Says that a node was defined at Graph::locations[location].
struct LocatedNode {
  NodeIndex node;
  std::uint32_t location;
};

/// A function on some allocation stack. Lines and columns count from 1 here, and 0 means none.
struct TraceFunction {
  StringIndex name;
  StringIndex script_name;
  Location location;
};

/// One allocation stack, and what exactly that stack allocated, including objects since freed.
struct TraceNode {
  std::uint32_t id;        ///< what Graph::trace_node_ids refers to
  std::uint32_t function;  ///< a position in Graph::trace_functions
  std::uint32_t parent;    ///< the caller's position, which is earlier; a top record's is its own
  std::uint64_t count;
  std::uint64_t size;
};

struct TimelineSample {
  std::uint64_t timestamp_us;
  std::uint64_t last_id;  ///< the highest object id given out by then
};

/// A block or function in a script's text. Only Chromium lists these.
struct Scope {
  NodeIndex script;
  std::int32_t id;               ///< within its script
  std::uint32_t depth;           ///< its parent is the last scope before it that is less deep
  std::uint32_t variable_count;  ///< its share of Graph::scope_variables, which closures capture
  std::uint32_t use_count;       ///< its share of Graph::scope_uses
};

/// Says that a scope's code mentions a captured variable.
struct ScopeUse {
  std::int32_t declaring_scope_id;
  std::uint32_t variable;  ///< a position among that scope's variables
};

struct HEAPSNAP_API Graph {
  /// No nodes yet, and the names of the standard types.
  Graph();

  NodeIndex root{};
  NodeColumn<NodeType> node_types;
  NodeColumn<StringIndex> node_names;
  NumberColumn<NodeIndex> node_ids;
  SizeColumn self_sizes;    ///< the file's sizes; reports show Snapshot::shallow_sizes() instead
  SizeColumn native_sizes;  ///< memory outside the heap that a node is bound to; empty but in Ark
  NodeColumn<Detachedness> detachedness;
  NodeColumn<std::uint32_t> trace_node_ids;  ///< 0 where no allocation stack is known
  NodeColumn<EdgeIndex> first_edges;         ///< one longer than the other node columns

  EdgeColumn<EdgeType> edge_types;
  EdgeColumn<std::uint32_t> edge_names;  ///< a number if is_indexed(), else a StringIndex
  EdgeColumn<NodeIndex> edge_targets;

  StringPool strings;
  std::vector<std::string> node_type_names;  ///< by NodeType
  std::vector<std::string> edge_type_names;  ///< by EdgeType

  std::vector<Location> locations;   ///< distinct
  Array<LocatedNode> located_nodes;  ///< in file order; a node's last entry counts

  std::vector<TraceFunction> trace_functions;
  std::vector<TraceNode> trace_nodes;  ///< callers before callees
  std::vector<TimelineSample> samples;

  std::uint64_t total_self_size = 0;
  std::uint64_t extra_native_bytes = 0;  ///< embedder memory that belongs to no node
  bool has_detachedness_field = false;
  bool has_stable_ids = true;         ///< false if the producer numbers each snapshot afresh
  bool is_partial = false;            ///< salvaged from a damaged file
  std::vector<std::string> warnings;  ///< what the reader noticed that may make figures mislead

  std::vector<Scope> scopes;  ///< each script's are together, outer before inner
  std::vector<StringIndex> scope_variables;
  std::vector<ScopeUse> scope_uses;

  std::size_t node_count() const { return node_types.size(); }
  std::size_t edge_count() const { return edge_types.size(); }
  IndexRange<NodeIndex> nodes() const { return IndexRange<NodeIndex>(node_count()); }
  IndexRange<EdgeIndex> edges(NodeIndex node) const {
    return {first_edges[node], first_edges[NodeIndex{raw(node) + 1}]};
  }

  std::string_view name(NodeIndex node) const { return strings[node_names[node]]; }
  /// The node that an edge leaves, by binary search.
  NodeIndex source(EdgeIndex edge) const;

  /// Whether edges of this type carry a number in place of a name.
  static constexpr bool is_indexed(EdgeType type) {
    return type == EdgeType::element || type == EdgeType::hidden;
  }
  /// An edge's string; empty for an indexed edge.
  std::string_view edge_text(EdgeIndex edge) const {
    return is_indexed(edge_types[edge]) ? std::string_view{}
                                        : strings[StringIndex{edge_names[edge]}];
  }
  /// An edge's name as DevTools shows it: its string, or its number in decimal.
  std::string edge_name(EdgeIndex edge) const;
  /// The target of a node's first edge with this type and string, or kNoNode.
  NodeIndex follow(NodeIndex node, EdgeType type, std::string_view text) const;
};

}  // namespace heapsnap

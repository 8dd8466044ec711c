#pragma once

#include <cstdint>

#include "base/stable_hash.hpp"
#include "base/task.hpp"
#include "engines/runtime_names.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap::leaks {

/// The label of every edge that is a position or a generated key, and of the edge to the slots.
inline constexpr Hash kEntryLabel = 1;

/// Describes a graph's nodes and edges in terms that compare across snapshots. Not thread-safe.
/// Users' fingerprints are made of families, shapes and labels, so those must never change.
class Traits {
 public:
  Traits(const Graph& graph, Task& task);

  const Graph& graph() const { return *graph_; }
  Role role(NodeIndex node) const { return roles_[node]; }

  /// The constructor or function name; for strings and the like, just their type.
  Hash family(NodeIndex node) const;
  /// As family(), but object literals differ by their properties.
  Hash shape(NodeIndex node) const;
  /// Whether the shape tells nothing about what the node is for.
  bool is_generic(NodeIndex node) const;

  /// Whether the edge is a property or variable, as opposed to the engine's own.
  bool is_written_in_source(EdgeIndex edge) const {
    return graph_->edge_types[edge] == EdgeType::property ||
           graph_->edge_types[edge] == EdgeType::context;
  }
  /// The name of an edge that has one, never folded.
  Hash exact_label(EdgeIndex edge) const;
  /// The edge's name, or kEntryLabel for a position and for any property with a digit.
  Hash rough_label(EdgeIndex edge) const;
  /// As rough_label(), with a dictionary's keys folded too. `edge` leaves `source`.
  Hash label(NodeIndex source, EdgeIndex edge) const;
  /// Whether the edge is a field or variable that the source code names, as opposed to a key.
  bool is_field(NodeIndex source, EdgeIndex edge) const;
  /// Whether the names of its properties are data, judging by their number and their values.
  bool has_data_for_keys(NodeIndex node) const { return keys_of(node) == Keys::data; }
  /// Whether the node is a link of a list: it has a field that holds another of its shape.
  bool is_link(NodeIndex node) const;

 private:
  /// What the names of an object's properties are.
  enum class Keys : std::uint8_t { unknown, fields, numbered, data };

  Hash properties_hash(NodeIndex node) const;
  Keys keys_of(NodeIndex node) const;
  bool is_dictionary(NodeIndex node) const;
  bool has_numbered_keys(NodeIndex node) const;

  const Graph* graph_;
  NodeColumn<Role> roles_;
  // Each is filled at first use, and is 0 until then.
  mutable Column<StringIndex, Hash> families_;
  mutable Column<StringIndex, Hash> labels_;
  mutable NodeColumn<Keys> keys_;
};

}  // namespace heapsnap::leaks

// Nodes and references, and the names that people see for them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "heapsnap/diff.hpp"
#include "heapsnap/node.hpp"
#include "heapsnap/snapshot.hpp"
#include "report/shape.hpp"

namespace heapsnap::report {

/// A reference, with the figures of the node at its far end.
struct ReferenceRow {
  Reference reference;
  ReferenceList::End end = ReferenceList::End::target;

  Node node() const {
    return end == ReferenceList::End::source ? reference.source() : reference.target();
  }
};

std::vector<ReferenceRow> reference_rows(const ReferenceList& references, ReferenceList::End end);

const Shape& shape_of(Tag<Node>);
const Shape& shape_of(Tag<ReferenceRow>);
const Shape& shape_of(Tag<GrownNode>);
const Shape& shape_of(Tag<NativeContext>);

/// The columns of the tables of all nodes and all edges. Their rows are a Node and a Reference.
const Shape& node_table_shape();
const Shape& edge_table_shape();

/// Such as `Session @15`, `"text" @17` or `handler() @19`. It is printable.
std::string node_label(const Node& node);
/// That without the id, and with each text cut to `longest` characters.
std::string node_title(const Node& node, std::size_t longest);
/// In DevTools' style: an index in brackets, and the engine's own edges marked as such.
std::string edge_label(const Reference& reference);
std::string_view detachedness_name(const Node& node);

}  // namespace heapsnap::report

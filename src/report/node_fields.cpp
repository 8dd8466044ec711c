#include "report/node_fields.hpp"

#include "report/inert_text.hpp"

namespace heapsnap::report {

std::vector<ReferenceRow> reference_rows(const ReferenceList& references, ReferenceList::End end) {
  std::vector<ReferenceRow> rows;
  rows.reserve(references.size());
  for (const Reference& reference : references) rows.push_back({reference, end});
  return rows;
}

const Shape& shape_of(Tag<Node>) {
  static const Shape shape =
      Fields<Node>("Node")
          .column("", node_label)
          .key("id", &Node::id)
          .key("index", &Node::index)
          .key("name", &Node::name)
          .key("class_name", &Node::class_name)
          .key("type", &Node::type)
          .key("value", &Node::value)
          .key("distance", &Node::distance, ">Distance", Unit::distance)
          .key("shallow_size", &Node::shallow_size, ">Shallow", Unit::size)
          .key("retained_size", &Node::retained_size, ">Retained", Unit::size);
  return shape;
}

const Shape& shape_of(Tag<ReferenceRow>) {
  using Row = ReferenceRow;
  static const Shape shape =
      Fields<Row>("Reference")
          .column("Edge", [](const Row& row) { return edge_label(row.reference); })
          .key("edge", [](const Row& row) { return row.reference.name(); })
          .key("edge_type", [](const Row& row) { return row.reference.type(); })
          .all_of(&Row::node);
  return shape;
}

const Shape& shape_of(Tag<GrownNode>) {
  using Row = GrownNode;
  static constexpr auto kName = [](const Row& row) {
    const std::string name = row.node.name();
    return name.empty() ? row.node.class_name() : name;
  };
  static const Shape shape =
      Fields<Row>("GrownNode")
          .column("Survivors that grew",
                  [](const Row& row) {
                    return printable(kName(row), 48) + " @" + std::to_string(row.node.id());
                  })
          .key("id", [](const Row& row) { return row.node.id(); })
          .key("index", [](const Row& row) { return row.node.index(); })
          .key("name", kName)
          .key("size_before", &Row::size_before, ">Before", Unit::size)
          .key("size_after", &Row::size_after, ">After", Unit::size)
          .key(
              "size_delta", [](const Row& row) { return row.size_after - row.size_before; },
              ">Growth", Unit::size_change);
  return shape;
}

const Shape& shape_of(Tag<NativeContext>) {
  using Row = NativeContext;
  static const Shape shape =
      Fields<Row>("NativeContext")
          .key(
              "name", [](const Row& row) { return row.node.name(); }, "Native context")
          .key(
              "id", [](const Row& row) { return row.node.id(); }, "Id", Unit::id)
          .key("size", &Row::size, ">Size", Unit::size);
  return shape;
}

const Shape& node_table_shape() {
  static const Shape shape =
      Fields<Node>("NodeTableRow")
          .key("index", &Node::index)
          .key("id", &Node::id)
          .key("type", &Node::type)
          .key("name", &Node::name)
          .key("class_name", &Node::class_name)
          .key("distance", &Node::distance, {}, Unit::distance)
          .key("shallow_size", &Node::shallow_size)
          .key("retained_size", &Node::retained_size)
          .key("dominator_index", [](const Node& node) { return node.dominator().index(); })
          .key("detachedness", detachedness_name);
  return shape;
}

const Shape& edge_table_shape() {
  static const Shape shape =
      Fields<Reference>("EdgeTableRow")
          .key("source_index", [](const Reference& edge) { return edge.source().index(); })
          .key("target_index", [](const Reference& edge) { return edge.target().index(); })
          .key("edge", &Reference::name)
          .key("edge_type", &Reference::type);
  return shape;
}

std::string node_label(const Node& node) {
  constexpr std::size_t kLongest = 60;
  return node_title(node, kLongest) + " @" + std::to_string(node.id());
}

std::string node_title(const Node& node, std::size_t longest) {
  const std::string name = node.name();
  const std::string_view type = node.type();
  std::string label = printable(name, longest);
  if (type == "string" || type == "concatenated string") {
    label = '"' + label + '"';
  } else if (type == "closure") {
    label += "()";
  } else if (const std::optional<std::string> value = node.value(); value && value != name) {
    label += " " + printable(*value, longest);
  }
  return label.empty() ? printable(node.class_name()) : label;
}

std::string edge_label(const Reference& reference) {
  const std::string name = printable(reference.name(), 40);
  const std::string type(reference.type());
  if (type == "element") return "[" + name + "]";
  return type == "property" || type == "context" ? name : name + " (" + type + ")";
}

std::string_view detachedness_name(const Node& node) {
  switch (node.detachedness()) {
    case Detachedness::attached: return "attached";
    case Detachedness::detached: return "detached";
    case Detachedness::unknown: break;
  }
  return "unknown";
}

}  // namespace heapsnap::report

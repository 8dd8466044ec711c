#include "commands/explorer/rows.hpp"

#include <utility>

#include "commands/explorer/value_reader.hpp"
#include "report/call_fields.hpp"
#include "report/format.hpp"
#include "report/inert_text.hpp"
#include "report/node_fields.hpp"

namespace heapsnap::commands::explorer {
namespace {

constexpr std::size_t kLongestRowLabel = 200;

bool is_named_by_its_value(const Node& node) {
  using enum NodeType;
  const NodeType type = node.snapshot().graph().node_types[node.index()];
  return type == string || type == concatenated_string || type == sliced_string || type == regexp ||
         type == symbol || type == bigint || type == number || type == undefined;
}

std::string node_row_label(const Session& session, const Node& node) {
  if (session.options().hides_values && is_named_by_its_value(node))
    return "(" + std::string(node.type()) + ")";
  if (node == node.snapshot().root() && node.name().empty()) return "(root)";
  return report::node_title(node, kLongestRowLabel);
}

// What is in an object, without the name that its label has given.
std::string contents_of(const Opened& opened, const Node& node) {
  if (node.type() != "object" || node.name().starts_with("system /")) return "";
  const std::string text = value_reader(opened)->preview(node);
  const std::string name = node.name();
  const std::size_t start = text.find_first_not_of(' ', text.starts_with(name) ? name.size() : 0);
  return start == std::string::npos ? "" : row_label(text.substr(start));
}

}  // namespace

std::string row_label(std::string_view name) { return report::printable(name, kLongestRowLabel); }

Json figure_of(const report::Field& field, const void* row) {
  Json value = field.get(row, {});
  if (field.unit == report::Unit::distance && (value < 0 || value >= kSystemDistance)) return {};
  return value;
}

Json figures_of(const report::Shape& shape, const void* row) {
  using enum report::Type::Kind;
  Json figures = Json::object();
  for (const report::Field& field : shape.fields) {
    const bool is_figure = field.type.kind == integer || field.type.kind == number;
    if (is_figure && !field.type.is_list && !field.key.empty())
      figures[std::string(field.key)] = figure_of(field, row);
  }
  return figures;
}

Json frame_rows(const std::vector<CallFrame>& frames) {
  Json rows = Json::array();
  for (const CallFrame& frame : frames) {
    rows.push_back({{"label", row_label(report::function_name(frame.name))},
                    {"source", report::format_source(frame)}});
  }
  return rows;
}

Json NodeRows::node(const Node& node) const {
  Json row = figures_of(shape_of(report::Tag<Node>{}), &node);
  row.erase("index");
  row["id"] = std::to_string(node.id());  // JavaScript's numbers have only 53 bits.
  row["label"] = node_row_label(session, node);
  row["snapshot"] = snapshot;
  row["node"] = raw(node.index());
  row["type"] = node.type();
  row["detached"] = node.detachedness() == Detachedness::detached;
  row["retained_native_size"] = node.retained_native_size();
  return row;
}

Json NodeRows::member(const Node& node) const {
  Json row = this->node(node);
  const IndexRange<EdgeIndex> edges = node.snapshot().graph().edges(node.index());
  if (!session.options().hides_values) row["preview"] = contents_of(*session.open(snapshot), node);
  row["is_leaf"] = edges.begin() == edges.end();
  return row;
}

Json with_edge(Json row, const Reference& reference) {
  const std::string name = row_label(reference.name());
  const std::string_view type = reference.type();
  row["edge"] = type == "element" || type == "hidden" ? "[" + name + "]" : name;
  row["edge_type"] = type;
  row["reference"] = raw(reference.index());
  return row;
}

}  // namespace heapsnap::commands::explorer

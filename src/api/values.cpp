#include "heapsnap/values.hpp"

#include "analysis/values/primitives.hpp"
#include "analysis/values/tables.hpp"
#include "analysis/values/value_tree.hpp"
#include "heapsnap/error.hpp"
#include "heapsnap/snapshot.hpp"
#include "heapsnap/value_table.hpp"

namespace heapsnap {

Value read_value(const Node& node, const ValueLimits& limits) {
  if (limits.depth > ValueLimits::kDeepest)
    throw UsageError("the depth can be at most " + std::to_string(ValueLimits::kDeepest));
  const Snapshot snapshot = node.snapshot();
  Task task(snapshot.heap().options());
  ObjectReader reader(snapshot.heap(), task);
  return build_value(reader, node.index(), limits);
}

std::string preview(const Node& node) {
  const Snapshot snapshot = node.snapshot();
  Task task(snapshot.heap().options());
  ObjectReader reader(snapshot.heap(), task);
  return preview_text(reader, node.index());
}

std::vector<std::string> sample_values(const NodeList& nodes) {
  const Snapshot snapshot = nodes.snapshot();
  Task task(snapshot.heap().options());
  ObjectReader reader(snapshot.heap(), task);
  std::vector<std::string> samples;
  samples.reserve(nodes.size());
  for (const NodeIndex node : nodes.indexes()) samples.push_back(sample_text(reader, node));
  return samples;
}

bool records_numbers(const Snapshot& snapshot) { return has_number_values(snapshot.graph()); }

ValueTable select_fields(const NodeList& nodes, const std::vector<std::string>& fields) {
  const Snapshot snapshot = nodes.snapshot();
  Task task(snapshot.heap().options());
  return tabulate_fields(snapshot.heap(), task, nodes.indexes(), fields);
}

ValueTable select_entries(const Node& collection, const std::vector<std::string>& fields) {
  const Snapshot snapshot = collection.snapshot();
  Task task(snapshot.heap().options());
  return tabulate_entries(snapshot.heap(), task, collection.index(), fields);
}

ValueTable group_by_holder(const NodeList& nodes) {
  const Snapshot snapshot = nodes.snapshot();
  Task task(snapshot.heap().options());
  return tabulate_holders(snapshot.heap(), task, nodes.indexes());
}

}  // namespace heapsnap

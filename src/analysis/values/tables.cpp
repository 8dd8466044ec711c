#include "analysis/values/tables.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "analysis/paths/path_text.hpp"
#include "analysis/paths/tree_paths.hpp"
#include "analysis/values/column_writer.hpp"
#include "analysis/values/field_path.hpp"
#include "analysis/values/primitives.hpp"
#include "base/js_strings.hpp"
#include "base/text.hpp"
#include "engines/v8_names.hpp"
#include "graph/bit_set.hpp"
#include "heapsnap/error.hpp"

namespace heapsnap {
namespace {

// Null where a row has no node.
ValueColumn figure_column(std::string name, std::span<const NodeIndex> nodes,
                          const SizeColumn& figures) {
  ColumnWriter writer(std::move(name), nodes.size());
  for (std::size_t row = 0; row < nodes.size(); ++row) {
    if (nodes[row] != kNoNode) writer.set_number(row, figures[nodes[row]]);
  }
  ValueColumn column = std::move(writer).finish();
  column.type = ValueColumn::Type::integer;
  column.is_size = column.name.ends_with("_size");
  return column;
}

std::optional<NodeIndex> follow_path(ObjectReader& reader, NodeIndex node,
                                     const std::vector<std::string>& path) {
  for (const std::string& name : path) {
    if (node != kNoNode) node = reader.unwrap(node);
    if (node == kNoNode) return std::nullopt;
    const std::optional<NodeIndex> member = reader.member(node, name);
    if (!member) return std::nullopt;
    node = *member;
  }
  return node;
}

ValueColumn field_column(const Heap& heap, Task& task, std::span<const NodeIndex> nodes,
                         std::string name, ShownRows shown) {
  const std::vector<std::string> path = parse_field_path(name);
  ObjectReader reader(heap, task);
  ColumnWriter writer(std::move(name), nodes.size());
  for (std::size_t row = 0; row < nodes.size(); ++row) {
    task.poll(row + 1);
    if (const std::optional<NodeIndex> value = follow_path(reader, nodes[row], path))
      writer.set_value(row, reader, *value, shown.contain(row));
  }
  return std::move(writer).finish();
}

// Adds `id`, the fields and the sizes.
void add_node_columns(ValueTable& table, const Heap& heap, Task& task,
                      std::span<const NodeIndex> nodes, const std::vector<std::string>& fields,
                      ShownRows shown) {
  std::vector<std::string> taken{"id", "shallow_size", "retained_size", "key_retained_size"};
  for (const ValueColumn& column : table.columns) taken.push_back(column.name);
  std::vector<std::string> names;
  for (const std::string& field : fields) {
    parse_field_path(field);
    const std::string name = std::ranges::find(taken, field) == taken.end() ? field : "." + field;
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
  }
  table.columns.push_back(figure_column("id", nodes, heap.graph().node_ids));
  const std::size_t first = table.columns.size();
  table.columns.resize(first + names.size());
  task.for_each(names.size() + 1, [&](std::size_t job) {
    if (job == 0) {
      heap.retained_sizes(task);
    } else {
      table.columns[first + job - 1] = field_column(heap, task, nodes, names[job - 1], shown);
    }
  });
  table.columns.push_back(figure_column("shallow_size", nodes, heap.shallow_sizes(task)));
  table.columns.push_back(figure_column("retained_size", nodes, heap.retained_sizes(task)));
}

void note_unknown_cells(ValueTable& table, const Graph& graph) {
  bool lacks_numbers = false;
  for (const ValueColumn& column : table.columns) {
    if (column.unknown_count == 0) continue;
    table.notes.push_back("The file lacks " + with_commas(column.unknown_count) +
                          " of the values of " + json_quoted(column.name) + ".");
    lacks_numbers |= column.type != ValueColumn::Type::text;
  }
  if (lacks_numbers && could_record_numbers(graph)) table.notes.emplace_back(kHowToRecordNumbers);
}

struct HolderGroup {
  NodeIndex holder;
  std::uint64_t count = 0;
  std::uint64_t shallow_size = 0;
  std::uint64_t retained_size = 0;
};

// The engine's containers hold nothing of their own accord, and nor do the links of a list.
std::vector<HolderGroup> find_holder_groups(const Heap& heap, Task& task,
                                            std::span<const NodeIndex> nodes) {
  const Graph& graph = heap.graph();
  const NodeColumn<NodeIndex>& dominators = heap.dominators(task);
  NodeSet listed(graph.node_count());
  for (const NodeIndex node : nodes) listed.insert(node);
  const auto is_passed = [&](NodeIndex node) {
    return node != graph.root && (listed.contains(node) ||
                                  (is_plumbing(graph, node) && !v8::is_context(graph.name(node))));
  };

  NodeColumn<NodeIndex> holders(graph.node_count());
  NodeSet nested(graph.node_count());  // under a listed node of the same holder
  std::unordered_map<NodeIndex, std::size_t> positions;
  std::vector<HolderGroup> groups;
  std::size_t step = 0;
  for (const NodeIndex node : heap.dominator_tree(task).preorder) {
    task.poll(++step);
    if (node != graph.root && !is_passed(node)) continue;
    const NodeIndex above = dominators[node];
    holders[node] = is_passed(above) ? holders[above] : above;
    nested.insert_if(node, is_passed(above) && (listed.contains(above) || nested.contains(above)));
    if (!listed.contains(node)) continue;
    const auto [entry, is_new] = positions.try_emplace(holders[node], groups.size());
    if (is_new) groups.push_back({holders[node]});
    HolderGroup& group = groups[entry->second];
    ++group.count;
    group.shallow_size += heap.shallow_sizes(task)[node];
    if (!nested.contains(node)) group.retained_size += heap.retained_sizes(task)[node];
  }
  std::ranges::stable_sort(groups, std::greater{}, &HolderGroup::retained_size);
  return groups;
}

}  // namespace

ValueTable tabulate_fields(const Heap& heap, Task& task, std::span<const NodeIndex> nodes,
                           const std::vector<std::string>& fields, ShownRows shown) {
  ValueTable table{nodes.size()};
  add_node_columns(table, heap, task, nodes, fields, shown);
  note_unknown_cells(table, heap.graph());
  return table;
}

ValueTable tabulate_entries(const Heap& heap, Task& task, NodeIndex collection,
                            const std::vector<std::string>& fields, ShownRows shown) {
  ObjectReader reader(heap, task);
  const Value::Kind kind = reader.kind(collection);
  if (kind == Value::Kind::opaque) {
    throw UsageError("@" + std::to_string(heap.graph().node_ids[collection]) +
                     " is not a Map, Set, array or object");
  }
  ObjectContents contents = reader.contents(collection);
  if (kind != Value::Kind::object) contents.fields.clear();
  ValueTable table{contents.entries.size() + contents.items.size() + contents.fields.size()};
  ColumnWriter key_column("key", table.row_count);
  std::vector<NodeIndex> keys(table.row_count, kNoNode);
  std::vector<NodeIndex> values;
  for (const TableEntry& entry : contents.entries) {
    if (kind == Value::Kind::map) {
      keys[values.size()] = entry.key;
      key_column.set_value(values.size(), reader, entry.key, shown.contain(values.size()));
    }
    values.push_back(kind == Value::Kind::map ? entry.value : entry.key);
  }
  for (const auto& [index, node] : contents.items) {
    if (kind == Value::Kind::array) {
      key_column.set_number(values.size(), index);
    } else {
      key_column.set_text(values.size(), std::to_string(index));
    }
    values.push_back(node);
  }
  for (const auto& [name, node] : contents.fields) {
    key_column.set_text(values.size(), name);
    values.push_back(node);
  }
  ColumnWriter value_column("value", table.row_count);
  for (std::size_t row = 0; row < values.size(); ++row) {
    task.poll(row + 1);
    value_column.set_value(row, reader, values[row], shown.contain(row));
  }
  table.columns.push_back(std::move(key_column).finish());
  table.columns.push_back(std::move(value_column).finish());
  add_node_columns(table, heap, task, values, fields, shown);
  table.columns.push_back(figure_column("key_retained_size", keys, heap.retained_sizes(task)));
  if (contents.is_incomplete) table.notes.emplace_back("The file may lack some of the entries.");
  note_unknown_cells(table, heap.graph());
  return table;
}

ValueTable tabulate_holders(const Heap& heap, Task& task, std::span<const NodeIndex> nodes,
                            ShownRows with_paths) {
  const std::vector<HolderGroup> groups = find_holder_groups(heap, task, nodes);
  ValueTable table{groups.size()};
  const auto add = [&](const char* name, ValueColumn::Type type, const auto& write) {
    ColumnWriter writer(name, groups.size());
    for (std::size_t row = 0; row < groups.size(); ++row) write(writer, row, groups[row]);
    table.columns.push_back(std::move(writer).finish());
    table.columns.back().type = type;
    table.columns.back().is_size = table.columns.back().name.ends_with("_size");
  };
  const auto add_figure = [&](const char* name, const auto& figure) {
    add(name, ValueColumn::Type::integer,
        [&](ColumnWriter& writer, std::size_t row, const HolderGroup& group) {
          writer.set_number(row, std::invoke(figure, group));
        });
  };
  add_figure("id", [&](const HolderGroup& group) { return heap.graph().node_ids[group.holder]; });
  add("holder", ValueColumn::Type::text,
      [&](ColumnWriter& writer, std::size_t row, const HolderGroup& group) {
        const bool is_root = group.holder == heap.graph().root;
        writer.set_text(row, is_root ? "(root)" : heap.classes(task).key(group.holder).name());
      });
  add_figure("count", &HolderGroup::count);
  add_figure("shallow_size", &HolderGroup::shallow_size);
  add_figure("retained_size", &HolderGroup::retained_size);
  const PathTree& tree = heap.path_tree(task);
  TreePaths paths(heap, task, tree);
  add("path", ValueColumn::Type::text,
      [&](ColumnWriter& writer, std::size_t row, const HolderGroup& group) {
        if (with_paths.contain(row) && tree.reaches(group.holder))
          writer.set_text(row, paths.text(group.holder));
      });
  return table;
}

}  // namespace heapsnap

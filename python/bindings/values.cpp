#include <algorithm>
#include <tuple>

#include "analysis/values/primitives.hpp"
#include "common.hpp"
#include "report/inert_text.hpp"
#include "report/plain_value.hpp"
#include "report/value_fields.hpp"
#include "report/waste_fields.hpp"

namespace heapsnap::python {
namespace {

using LimitsTuple = std::tuple<std::size_t, std::size_t, std::size_t>;

Value value_within(const Node& node, const LimitsTuple& limits) {
  const auto [depth, items, characters] = limits;
  return read_value(node, {depth, items, characters});
}

// Recurses as deep as the value, which its limits bound.
py::object value_to_python(const Value& value, const py::object& make_placeholder) {
  using enum Value::Kind;
  const auto convert = [&](const Value& part) { return value_to_python(part, make_placeholder); };
  if (const std::optional<report::Placeholder> placeholder = report::placeholder_for(value))
    return make_placeholder(placeholder->text, placeholder->kind, value.id);
  switch (value.kind) {
    case boolean: return py::bool_(value.text == "true");
    case number: {
      const double parsed = parse_number(value.text);
      const report::Json json = report::number_json(parsed);
      return json.is_number() ? json_to_python(json) : py::float_(parsed);
    }
    case string: return py::str(value.text);
    case array:
    case set: return to_list(value.items, convert);
    case object: {
      py::dict fields;
      for (const auto& [name, field] : value.fields) fields[py::str(name)] = convert(field);
      return fields;
    }
    case map: break;
    default: return py::none();
  }
  py::list pairs;
  py::dict entries;
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    const py::object key = convert(value.keys[i]);
    const py::object item = convert(value.items[i]);
    pairs.append(py::make_tuple(key, item));
    if (!py::isinstance<py::dict>(key) && !py::isinstance<py::list>(key)) entries[key] = item;
  }
  return entries.size() == pairs.size() ? py::object(entries) : py::object(pairs);
}

template <class Items>
py::bytes copied_bytes(const Items& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(*items.data())};
}

template <class Compute>
py::dict value_table_to_python(const Compute& compute) {
  const ValueTable table = without_gil(compute);
  const py::list columns = to_list(table.columns, [](const ValueColumn& column) {
    py::dict parts = json_to_python(report::json_of(column));
    parts["is_size"] = column.is_size;
    parts["cells"] = copied_bytes(column.cells);
    if (column.type == ValueColumn::Type::text) {
      parts["codes"] = copied_bytes(column.codes);
      parts["texts"] = to_list(IndexRange<StringIndex>(column.texts.size()),
                               [&](StringIndex code) { return column.texts[code]; });
    } else {
      parts["numbers"] = copied_bytes(column.numbers);
    }
    return parts;
  });
  return py::dict("count"_a = table.row_count, "columns"_a = columns, "notes"_a = table.notes);
}

void bind_values(py::module_ module) {
  using Names = std::vector<std::string>;
  module.attr("UNKNOWN_CELL") = raw(ValueColumn::Cell::unknown);
  module.attr("NULL_CELL") = raw(ValueColumn::Cell::null);
  module.def("to_python", [](const Node& node, LimitsTuple limits, const py::object& placeholder) {
    return value_to_python(
        without_gil([&] { return report::spelled_out(value_within(node, limits)); }), placeholder);
  });
  module.def(
      "to_text",
      [](const Node& node, LimitsTuple limits) {
        return report::printable_json(format_value(value_within(node, limits)));
      },
      ReleaseGil());
  module.def("select", [](const NodeList& nodes, const Names& fields) {
    return value_table_to_python([&] { return select_fields(nodes, fields); });
  });
  module.def("select_entries", [](const Node& node, const Names& fields) {
    return value_table_to_python([&] { return select_entries(node, fields); });
  });
  module.def("by_holder", [](const NodeList& nodes) {
    return value_table_to_python([&] { return group_by_holder(nodes); });
  });
  module.def("waste", [](const Snapshot& snapshot, std::uint64_t min_size, std::size_t limit) {
    return plain([&] { return find_waste(snapshot, {min_size, limit}); });
  });
}

const Submodule values_submodule("values", bind_values);

}  // namespace
}  // namespace heapsnap::python

// What all the binding files share. The bindings are private glue: they turn results into plain
// dicts and lists, which the Python package wraps in its public types.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "gil.hpp"
#include "heapsnap/heapsnap.hpp"
#include "report/shape.hpp"

namespace heapsnap::python {

namespace py = pybind11;
using py::literals::operator""_a;

/// Runs long work with the GIL released. Ctrl-C arrives through the Options' progress callback.
template <class Function>
decltype(auto) without_gil(const Function& function) {
  const GilReleased released;
  return function();
}

/// For a method whose arguments and result need no GIL.
using ReleaseGil = py::call_guard<GilReleased>;

/// Converts each item with `convert`.
template <class Items, class Convert>
py::list to_list(const Items& items, const Convert& convert) {
  py::list list;
  for (const auto& item : items) list.append(convert(item));
  return list;
}

/// Text that may hold a file's name, which need not be UTF-8.
py::str path_to_python(const std::string& text);
/// Text that is not UTF-8 is mended as everywhere, unless `errors` is "surrogateescape", for paths.
py::object json_to_python(const report::Json& value, const char* errors = nullptr);

/// Runs `compute` without the GIL, and gives its result as plain data, by the result's shape.
template <class Compute>
py::object plain(const Compute& compute) {
  return json_to_python(without_gil([&] { return report::json_of(compute()); }));
}

/// A method that gives a result as plain data.
template <class Result, class Self, class... Arguments>
auto plain_method(Result (Self::*method)(Arguments...) const) {
  return [method](const Self& self, Arguments... arguments) {
    return plain([&]() -> decltype(auto) { return (self.*method)(arguments...); });
  };
}

/// The figures of the rows whose JSON this is, all under one name.
template <class Row>
std::vector<Row> rows_from_json(const std::string& name, const std::vector<std::string>& json) {
  std::vector<Row> rows(json.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i].name = name;
    shape_of(report::Tag<Row>{}).read_figures(&rows[i], report::Json::parse(json[i]));
  }
  return rows;
}

/// None for every row of a class name, () for the one without a location, or a location's numbers.
std::optional<std::optional<Location>> row_from_python(const py::object& row);

void bind_errors();

/// Each binding file defines one of these, to fill the submodule that has a stub of that name in
/// heapsnap/_core.
class Submodule {
 public:
  using Bind = void (*)(py::module_ module);

  Submodule(const char* name, Bind bind) { all().emplace(name, bind); }
  static std::map<std::string, Bind>& all();
};

}  // namespace heapsnap::python

#include "common.hpp"
#include "report/class_fields.hpp"
#include "report/node_fields.hpp"

namespace heapsnap::python {
namespace {

template <auto method>
NodeList changed_instances(const Diff& self, const std::string& name, const py::object& row) {
  const Diff::Row location = row_from_python(row);
  return without_gil([&] { return (self.*method)(name, location); });
}

void bind_comparison(py::module_ module) {
  py::class_<Diff>(module, "Diff")
      .def("matched_by", [](const Diff& self) { return report::match_name(self.matched_by()); })
      .def("reason", &Diff::reason)
      .def("warning", &report::match_warning)
      .def("total_size_delta", &Diff::total_size_delta)
      .def("class_names", &Diff::class_names)
      .def("classes", plain_method(&Diff::classes))
      .def("new_instances", &changed_instances<&Diff::new_instances>)
      .def("deleted_instances", &changed_instances<&Diff::deleted_instances>)
      .def("grown", plain_method(&Diff::grown));
  module.def("sum_rows", [](const std::string& name, const std::vector<std::string>& rows) {
    return plain([&] { return sum_rows(name, rows_from_json<ClassDiff>(name, rows)); });
  });
  module.def(
      "diff",
      [](const Snapshot& before, const Snapshot& after, std::optional<bool> by_id) {
        if (!by_id) return diff(before, after);
        return diff(before, after, *by_id ? MatchBy::id : MatchBy::class_name);
      },
      ReleaseGil());
}

const Submodule comparison_submodule("comparison", bind_comparison);

}  // namespace
}  // namespace heapsnap::python

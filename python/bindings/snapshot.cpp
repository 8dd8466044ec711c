#include "common.hpp"
#include "report/class_fields.hpp"
#include "report/waste_fields.hpp"

namespace heapsnap::python {
namespace {

void bind_snapshot(py::module_ module) {
  py::enum_<SortKey>(module, "SortKey")
      .value("retained_size", SortKey::retained_size)
      .value("shallow_size", SortKey::shallow_size)
      .value("count", SortKey::count)
      .value("distance", SortKey::distance)
      .value("name", SortKey::name)
      .value("id", SortKey::id);
  py::enum_<Subset>(module, "Subset")
      .value("all", Subset::all)
      .value("detached_dom", Subset::detached_dom)
      .value("console", Subset::console)
      .value("event_handlers", Subset::event_handlers)
      .value("contexts", Subset::contexts)
      .value("duplicated_strings", Subset::duplicated_strings)
      .value("shared_native_context", Subset::shared_native_context)
      .value("no_native_context", Subset::no_native_context);
  py::class_<NodeFilter>(module, "NodeFilter")
      .def(py::init([](Subset only, const std::optional<Node>& context,
                       std::optional<std::uint64_t> min_id, std::optional<std::uint64_t> max_id) {
        return NodeFilter{only, context ? std::optional(context->index()) : std::nullopt, min_id,
                          max_id};
      }));

  module.def("unknown_class_message", &unknown_class_message);
  module.def("sum_rows", [](const std::string& name, const std::vector<std::string>& rows) {
    return plain([&] { return Summary{0, rows_from_json<ClassSummary>(name, rows)}[name]; });
  });

  py::class_<Snapshot>(module, "Snapshot")
      .def("name", [](const Snapshot& self) { return path_to_python(self.name()); })
      .def("node_count", &Snapshot::node_count)
      .def("edge_count", &Snapshot::edge_count)
      .def("is_partial", &Snapshot::is_partial)
      .def("reader_warnings", [](const Snapshot& self) { return self.reader_warnings(); })
      .def("warnings", &Snapshot::warnings, ReleaseGil())
      .def("last_id", &Snapshot::last_id, ReleaseGil())
      .def("summary",
           [](const Snapshot& self, const std::string& filter, SortKey sort,
              const NodeFilter& nodes) {
             return plain([&] { return self.summary({filter, sort, nodes}); });
           })
      .def("strings", plain_method(&Snapshot::strings))
      .def("with_options", &Snapshot::with_options)
      .def(
          "with_source_maps",
          [](const Snapshot& self, const std::string& folder) {
            return self.with_source_maps(folder);
          },
          ReleaseGil())
      .def(
          "save", [](const Snapshot& self, const std::string& path) { self.save(path); },
          ReleaseGil())
      .def("statistics", plain_method(&Snapshot::statistics))
      .def("write_nodes", [](const Snapshot& self, const py::function& write) {
        without_gil([&] {
          self.write_nodes([&](std::string_view text) {
            const GilHeld gil;
            call_python(write, text);
          });
        });
      });
}

const Submodule snapshot_submodule("snapshot", bind_snapshot);

}  // namespace
}  // namespace heapsnap::python

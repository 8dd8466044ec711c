#include <memory>
#include <utility>

#include "common.hpp"
#include "heapsnap/parser.hpp"
#include "heapsnap/series.hpp"

namespace heapsnap::python {
namespace {

// The library copies and drops its options without the GIL, which a Python object must not be.
Options make_options(unsigned threads, py::object on_progress) {
  const std::shared_ptr<py::object> callback(new py::object(std::move(on_progress)),
                                             [](py::object* object) {
                                               const GilHeld gil;
                                               delete object;
                                             });
  return {threads, [callback](const Progress& progress) {
            const GilHeld gil;
            if (!progress.finished && PyErr_CheckSignals() != 0) throw py::error_already_set();
            if (!callback->is_none()) {
              call_python(*callback, progress.phase, progress.done, progress.total,
                          progress.finished);
            }
            return true;
          }};
}

Options for_loading(Options options, bool salvage, std::optional<std::size_t> snapshot) {
  options.salvage = salvage;
  options.snapshot = snapshot;
  return options;
}

std::string_view bytes_of(const py::buffer_info& buffer) {
  return {static_cast<const char*>(buffer.ptr),
          static_cast<std::size_t>(buffer.size * buffer.itemsize)};
}

void bind_series(const py::module_& module) {
  using Pick = std::optional<std::size_t>;
  py::class_<Series>(module, "Series")
      .def(py::init([](const Options& options) { return Series({}, options); }))
      .def(
          "add", [](Series& self, const std::string& path, Pick pick) { self.add(path, pick); },
          ReleaseGil())
      .def("copy", [](const Series& self) { return self; })
      .def("add_bytes", &Series::add_bytes, ReleaseGil())
      .def("add_loaded", &Series::add_loaded)
      .def("size", &Series::size)
      .def("entries",
           [](const Series& self) {
             return to_list(self.entries(), [](const SeriesEntry& entry) {
               return py::dict("name"_a = path_to_python(entry.name), "start_ns"_a = entry.start_ns,
                               "end_ns"_a = entry.end_ns);
             });
           })
      .def("warnings", [](const Series& self) { return to_list(self.warnings(), path_to_python); })
      .def("load", &Series::load, ReleaseGil());
}

void bind_loading(py::module_ module) {
  py::class_<Options>(module, "Options")
      .def(py::init(&make_options), "threads"_a, "on_progress"_a)
      .def("for_loading", &for_loading);
  module.def("load", [](const std::string& path, const Options& options) {
    return without_gil([&] { return load(path, options); });
  });
  module.def("load_bytes", [](const py::buffer& bytes, const Options& options) {
    const py::buffer_info buffer = bytes.request();
    return without_gil([&] { return load_bytes(bytes_of(buffer), options); });
  });
  py::class_<Parser>(module, "Parser")
      .def(py::init<const Options&, const std::string&>())
      .def("feed",
           [](Parser& self, const py::buffer& bytes) {
             const py::buffer_info buffer = bytes.request();
             without_gil([&] { self.feed(bytes_of(buffer)); });
           })
      .def("finish", [](Parser& self) { return without_gil([&] { return self.finish(); }); });
  bind_series(module);
}

const Submodule loading_submodule("loading", bind_loading);

}  // namespace
}  // namespace heapsnap::python

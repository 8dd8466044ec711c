#include "api/outputs.hpp"

#include <memory>

#include "common.hpp"
#include "io/atomic_file.hpp"

namespace heapsnap::python {
namespace {

// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is that of Submodule::Bind
void bind_outputs(py::module_ module) {
  py::enum_<OutputKind>(module, "OutputKind")
      .value("other", OutputKind::other)
      .value("index", OutputKind::index)
      .value("redacted_copy", OutputKind::redacted_copy);
  module.def(
      "check_output",
      [](const std::string& output, const std::vector<std::string>& inputs, bool force,
         OutputKind kind) {
        const std::vector<std::filesystem::path> paths(inputs.begin(), inputs.end());
        check_output(output, paths, force, kind);
      },
      ReleaseGil());
  py::class_<AtomicFile>(module, "AtomicFile")
      .def(py::init([](const std::string& path) {
        return without_gil([&] { return std::make_unique<AtomicFile>(path); });
      }))
      .def("write", &AtomicFile::write, ReleaseGil())
      .def("commit", &AtomicFile::commit, ReleaseGil())
      .def("discard", &AtomicFile::discard);
}

const Submodule outputs_submodule("outputs", bind_outputs);

}  // namespace
}  // namespace heapsnap::python

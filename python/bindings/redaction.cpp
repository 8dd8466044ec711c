#include <memory>

#include "common.hpp"
#include "heapsnap/redact.hpp"

namespace heapsnap::python {
namespace {

// NOLINTBEGIN(performance-unnecessary-value-param): the signature is that of Submodule::Bind
void bind_redaction(py::module_ module) {
  py::class_<Redactor>(module, "Redactor")
      .def(py::init(
          [](bool hide_names) { return std::make_unique<Redactor>(RedactOptions{hide_names}); }))
      .def("replaced_count", &Redactor::replaced_count)
      .def(
          "write",
          [](Redactor& self, const Snapshot& snapshot, const std::string& path) {
            self.write(snapshot, std::filesystem::path(path));
          },
          ReleaseGil());
}
// NOLINTEND(performance-unnecessary-value-param)

const Submodule redaction_submodule("redaction", bind_redaction);

}  // namespace
}  // namespace heapsnap::python

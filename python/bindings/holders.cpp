// Paths, and what letting go would free.
#include "common.hpp"
#include "report/class_fields.hpp"
#include "report/path_fields.hpp"

namespace heapsnap::python {
namespace {

template <class Target>
py::dict why_from_python(const Snapshot& snapshot, const Target& target, std::size_t limit,
                         const std::vector<Release>& avoid, std::size_t most_steps) {
  PathOptions options{.limit = limit, .most_steps = most_steps};
  for (const Release& release : avoid) {
    options.avoid_nodes.insert(options.avoid_nodes.end(), release.nodes.begin(),
                               release.nodes.end());
    options.avoid_edges.insert(options.avoid_edges.end(), release.edges.begin(),
                               release.edges.end());
  }
  const Paths paths = without_gil([&] { return snapshot.why(target, options); });
  py::dict values = plain([&]() -> auto& { return paths; });
  values["dot"] = paths.to_dot();
  return values;
}

void bind_holders(py::module_ module) {
  py::class_<Release>(module, "Release")
      .def(py::init<const Node&>())
      .def(py::init<const NodeList&>())
      .def(py::init<const Reference&>())
      .def(py::init<const ReferenceList&>());
  module.def("why", &why_from_python<Node>).def("why", &why_from_python<NodeList>);
  module.def("free", [](const Snapshot& snapshot, const std::vector<Release>& releases) {
    const FreeResult result = without_gil([&] { return snapshot.free(releases); });
    return py::make_tuple(plain([&]() -> const Freed& { return result; }),
                          plain([&] { return result.steps; }), result.nodes_by_step);
  });
  module.def("minimum_cut", &Snapshot::minimum_cut, ReleaseGil());
}

const Submodule holders_submodule("holders", bind_holders);

}  // namespace
}  // namespace heapsnap::python

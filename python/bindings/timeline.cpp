#include "heapsnap/timeline.hpp"

#include "common.hpp"
#include "heapsnap/call_tree.hpp"
#include "report/call_fields.hpp"
#include "report/class_fields.hpp"
#include "report/timeline_text.hpp"

namespace heapsnap::python {
namespace {

template <class Compute>
py::object plain_calls(bool is_timed, const Compute& compute) {
  if (is_timed) return plain([&] { return report::calls_as<report::TimedCall>(compute()); });
  return plain([&] { return report::calls_as<report::AllocationCall>(compute()); });
}

template <auto kView>
py::object call_tree_view(const CallTree& tree, bool is_timed, Measure by, std::uint32_t levels,
                          double share) {
  return plain_calls(is_timed, [&] { return (tree.*kView)({by, levels, share}); });
}

void bind_call_tree(py::module_& module) {
  py::enum_<Measure>(module, "Measure")
      .value("count", Measure::count)
      .value("size", Measure::size)
      .value("live_count", Measure::live_count)
      .value("live_size", Measure::live_size)
      .value("time", Measure::time);

  py::class_<CallTree>(module, "CallTree")
      .def("empty", &CallTree::empty)
      .def("functions",
           [](const CallTree& self, bool is_timed, Measure by) {
             return plain_calls(is_timed, [&] { return self.functions(by); });
           })
      .def("top_down", &call_tree_view<&CallTree::top_down>)
      .def("bottom_up", &call_tree_view<&CallTree::bottom_up>)
      .def("write_collapsed", [](const CallTree& self, const py::function& write, Measure by) {
        self.write_collapsed([&](std::string_view text) { call_python(write, text); }, by);
      });

  module.def("load_heap_profile", [](const std::string& path, const Options& options) {
    return without_gil([&] { return load_heap_profile(path, options); });
  });
}

void bind_timeline(py::module_ module) {
  using Time = Timeline::Time;
  bind_call_tree(module);
  py::class_<Timeline>(module, "Timeline")
      .def(py::init<Snapshot>())
      .def("has_samples", &Timeline::has_samples)
      .def("has_stacks", &Timeline::has_stacks)
      .def("samples", plain_method(&Timeline::samples))
      .def(
          "headline", [](const Timeline& self) { return report::samples_headline(self.samples()); },
          ReleaseGil())
      .def("id_range", plain_method(&Timeline::id_range))
      .def("summary",
           [](const Timeline& self, Time from, Time to, const std::string& filter, SortKey sort) {
             return plain([&] { return self.summary(from, to, {.filter = filter, .sort = sort}); });
           })
      .def("call_tree", &Timeline::call_tree, ReleaseGil())
      .def("allocation_stack", [](const Timeline& self, std::uint32_t node) {
        return plain([&] { return self.allocation_stack(NodeIndex{node}); });
      });
}

const Submodule timeline_submodule("timeline", bind_timeline);

}  // namespace
}  // namespace heapsnap::python

// Whose memory it is, lines of source, and source maps.
#include "common.hpp"
#include "report/owner_fields.hpp"
#include "report/site_text.hpp"

namespace heapsnap::python {
namespace {

void bind_sources(py::module_ module) {
  py::enum_<OwnerGrouping>(module, "OwnerGrouping")
      .value("file", OwnerGrouping::file)
      .value("package", OwnerGrouping::package);
  module.def("owners", [](const Snapshot& snapshot, OwnerGrouping by) {
    return plain([&] { return owners(snapshot, by); });
  });
  module.def("owner_changes", [](const Snapshot& before, const Snapshot& after, OwnerGrouping by) {
    return plain([&] { return diff(owners(before, by), owners(after, by)); });
  });

  py::class_<SourceOptions>(module, "SourceOptions").def(py::init<bool, std::string>());
  module.def("site_lines",
             [](const std::string& site) { return report::site_lines(report::Json::parse(site)); });

  module.def("map_profile", [](const Profile& profile, const std::string& folder) {
    return without_gil([&] { return profile.with_source_maps(folder); });
  });
  module.def("map_call_tree", [](const CallTree& tree, const std::string& folder) {
    std::vector<std::string> warnings;
    CallTree mapped = without_gil([&] { return tree.with_source_maps(folder, warnings); });
    return py::make_tuple(std::move(mapped), to_list(warnings, path_to_python));
  });
}

const Submodule sources_submodule("sources", bind_sources);

}  // namespace
}  // namespace heapsnap::python

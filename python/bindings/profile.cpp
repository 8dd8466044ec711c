#include "heapsnap/profile.hpp"

#include "common.hpp"
#include "report/profile_fields.hpp"

namespace heapsnap::python {
namespace {

void bind_profile(py::module_ module) {
  py::class_<ProfileRange>(module, "ProfileRange")
      .def(py::init<std::optional<double>, std::optional<double>, std::string>());

  py::class_<Profile>(module, "Profile")
      .def("duration_ms", &Profile::duration_ms)
      .def("threads", &Profile::threads)
      .def("warnings", &Profile::warnings)
      .def("activities", plain_method(&Profile::activities))
      .def("categories", plain_method(&Profile::categories))
      .def("overlaps", plain_method(&Profile::overlaps))
      .def("not_responding", plain_method(&Profile::not_responding))
      .def("frames", plain_method(&Profile::frames))
      .def("gc", plain_method(&Profile::gc))
      .def("counters", plain_method(&Profile::counters))
      .def("sequence", plain_method(&Profile::sequence))
      .def("call_tree", &Profile::call_tree, ReleaseGil())
      .def("frame_range", [](const Profile& self, std::uint64_t index) {
        const ProfileRange range = self.frame_range(index);
        return std::pair(range.from_ms, range.to_ms);
      });

  module.def("from_frame_times",
             [](const std::vector<double>& times) { return Profile::from_frame_times(times); });
  module.def("load_profile", [](const std::string& path, const Options& options) {
    return without_gil([&] { return load_profile(path, options); });
  });
}

const Submodule profile_submodule("profile", bind_profile);

}  // namespace
}  // namespace heapsnap::python

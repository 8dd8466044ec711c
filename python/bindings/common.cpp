#include "common.hpp"

#include "base/utf8.hpp"

namespace heapsnap::python {

py::str path_to_python(const std::string& text) { return valid_utf8(text); }

py::object json_to_python(const report::Json& value, const char* errors) {
  if (value.is_string()) {
    const auto& text = value.get_ref<const std::string&>();
    if (errors == nullptr) return path_to_python(text);
    return py::reinterpret_steal<py::object>(
        PyUnicode_DecodeUTF8(text.data(), std::ssize(text), errors));
  }
  if (value.is_array())
    return to_list(value, [&](const auto& item) { return json_to_python(item, errors); });
  if (value.is_object()) {
    py::dict members;
    for (const auto& [key, member] : value.get_ref<const report::Json::object_t&>())
      members[py::str(key)] = json_to_python(member, errors);
    return members;
  }
  if (value.is_boolean()) return py::bool_(value.get<bool>());
  if (value.is_number_unsigned()) return py::int_(value.get<std::uint64_t>());
  if (value.is_number_integer()) return py::int_(value.get<std::int64_t>());
  if (value.is_number_float()) return py::float_(value.get<double>());
  return py::none();
}

std::optional<std::optional<Location>> row_from_python(const py::object& row) {
  if (row.is_none()) return std::nullopt;
  const auto numbers = row.cast<std::vector<std::uint32_t>>();
  if (numbers.empty()) return std::optional<Location>();
  return Location{numbers.at(0), numbers.at(1), numbers.at(2)};
}

}  // namespace heapsnap::python

#include "report/shape.hpp"

#include "heapsnap/summary.hpp"

namespace heapsnap::report {

void Window::note_length(std::string_view key, std::size_t count) const {
  if (row_counts != nullptr) (*row_counts)[std::string(key)] = count;
}

Json Shape::json(const void* row, const Window& window) const {
  Json object = Json::object();
  auto& members = object.get_ref<Json::object_t&>();
  members.reserve(fields.size());
  for (const Field& field : fields) {
    if (field.key.empty() || (field.is_present && !field.is_present(row))) continue;
    Json value = field.get(row, window);
    if (field.unit == Unit::distance && value == kUnreachable) value = nullptr;
    members.emplace_back(field.key, std::move(value));
  }
  return object;
}

std::vector<Json> Shape::columns(const void* row) const {
  std::vector<Json> values;
  for (const Field& field : fields) {
    if (field.title) values.push_back(field.get(row, {}));
  }
  return values;
}

void Shape::read_figures(void* row, const Json& json) const {
  for (const Field& field : fields) {
    if (!field.set || field.key.empty()) continue;
    const Json& value = json.at(std::string(field.key));
    field.set(row, field.unit == Unit::distance && value.is_null() ? Json(kUnreachable) : value);
  }
}

}  // namespace heapsnap::report

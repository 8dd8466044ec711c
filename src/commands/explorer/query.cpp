#include "commands/explorer/query.hpp"

#include <limits>

#include "heapsnap/error.hpp"

namespace heapsnap::commands::explorer {
namespace {

[[noreturn]] void refuse_key(const char* key, const char* wanted) {
  throw UsageError("this query's \"" + std::string(key) + "\" must be " + wanted);
}

}  // namespace

Query::Query(const Json& json) : json_(json) {
  if (!json.is_object()) throw UsageError("a query must be an object that has a \"kind\"");
}

const Json& Query::operator[](const char* key) const {
  static const Json missing;
  const auto found = json_.find(key);
  return found == json_.end() ? missing : *found;
}

std::string Query::text(const char* key) const {
  if (!has(key)) return "";
  if (!(*this)[key].is_string()) refuse_key(key, "text");
  return (*this)[key].get<std::string>();
}

std::uint32_t Query::number(const char* key) const {
  const Json& value = (*this)[key];
  if (!value.is_number_integer() ||
      value.get<std::uint64_t>() > std::numeric_limits<std::uint32_t>::max()) {
    refuse_key(key, "a whole number from 0 to 4,294,967,295");
  }
  return value.get<std::uint32_t>();
}

std::pair<std::optional<double>, std::optional<double>> Query::range() const {
  const Json& ends = (*this)["range"];
  if (ends.empty()) return {};
  const auto time = [&](std::size_t end) -> std::optional<double> {
    if (!ends.is_array() || ends.size() != 2 || !(ends[end].is_number() || ends[end].is_null()))
      refuse_key("range", "two times");
    return ends[end].is_null() ? std::nullopt : std::optional(ends[end].get<double>());
  };
  return {time(0), time(1)};
}

std::string Query::memo(const char* result, std::initializer_list<const char*> keys) const {
  std::string name = result;
  for (const char* key : keys) name += " " + report::json_text((*this)[key]);
  return name;
}

}  // namespace heapsnap::commands::explorer

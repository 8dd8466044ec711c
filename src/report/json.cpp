#include "report/json.hpp"

#include "heapsnap/error.hpp"

namespace heapsnap::report {

std::string json_text(const Json& value) {
  return value.dump(-1, ' ', true, Json::error_handler_t::replace);
}

Json parse_json(std::string_view text, std::string_view name) {
  // Copying and printing a value recurse on its depth.
  constexpr int kDeepest = 64;
  const auto refuse_depth = [&](int depth, Json::parse_event_t, Json&) {
    if (depth > kDeepest) throw UsageError(std::string(name) + " nests too deep");
    return true;
  };
  try {
    return Json::parse(text, refuse_depth);
  } catch (const Json::parse_error& error) {
    throw UsageError(std::string(name) + " is not JSON, at byte " + std::to_string(error.byte));
  } catch (const Json::out_of_range&) {
    throw UsageError(std::string(name) + " has a number that is too large");
  }
}

}  // namespace heapsnap::report

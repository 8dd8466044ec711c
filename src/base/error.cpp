#include "heapsnap/error.hpp"

#include <utility>

namespace heapsnap {
namespace {

std::string error_message(const InputError::Place& place, const std::string& cause) {
  std::string where;
  if (!place.section.empty()) where = "section \"" + place.section + "\"";
  if (place.offset) where += (where.empty() ? "byte " : ", byte ") + std::to_string(*place.offset);
  return place.file + ": " + (where.empty() ? "" : where + ": ") + cause;
}

}  // namespace

InputError::InputError(Kind kind, Place place, std::string cause)
    : Error(error_message(place, cause)),
      kind_(kind),
      place_(std::move(place)),
      cause_(std::move(cause)) {}

std::string_view to_string(InputError::Kind kind) {
  switch (kind) {
    case InputError::Kind::unreadable: return "unreadable";
    case InputError::Kind::empty: return "empty";
    case InputError::Kind::truncated: return "truncated";
    case InputError::Kind::unrecognized: return "unrecognized";
    case InputError::Kind::limit: return "limit";
    case InputError::Kind::malformed: break;
  }
  return "malformed";
}

}  // namespace heapsnap

#include "c/c_boundary.hpp"

#include <exception>
#include <new>
#include <utility>

struct heapsnap_error {
  std::string message;
};

namespace heapsnap::c_api {
namespace {

heapsnap_status status_of(InputError::Kind kind) {
  switch (kind) {
    case InputError::Kind::unreadable: return HEAPSNAP_ERROR_UNREADABLE;
    case InputError::Kind::empty: return HEAPSNAP_ERROR_EMPTY;
    case InputError::Kind::truncated: return HEAPSNAP_ERROR_TRUNCATED;
    case InputError::Kind::unrecognized: return HEAPSNAP_ERROR_UNRECOGNIZED;
    case InputError::Kind::malformed: return HEAPSNAP_ERROR_MALFORMED;
    case InputError::Kind::limit: return HEAPSNAP_ERROR_LIMIT;
  }
  return HEAPSNAP_ERROR_OTHER;
}

heapsnap_status report(heapsnap_status status, const char* message, heapsnap_error** error) {
  if (error == nullptr) return status;
  try {
    *error = new heapsnap_error{message};
  } catch (const std::bad_alloc&) {
    *error = nullptr;
  }
  return status;
}

}  // namespace

heapsnap_status report_exception(heapsnap_error** error) noexcept {
  try {
    throw;
  } catch (const InputError& failure) {
    return report(status_of(failure.kind()), failure.what(), error);
  } catch (const NotFoundError& failure) {
    return report(HEAPSNAP_ERROR_NOT_FOUND, failure.what(), error);
  } catch (const UsageError& failure) {
    return report(HEAPSNAP_ERROR_USAGE, failure.what(), error);
  } catch (const Cancelled& failure) {
    return report(HEAPSNAP_ERROR_CANCELLED, failure.what(), error);
  } catch (const std::bad_alloc&) {
    return report(HEAPSNAP_ERROR_NO_MEMORY, "out of memory", error);
  } catch (const std::exception& failure) {
    return report(HEAPSNAP_ERROR_OTHER, failure.what(), error);
  } catch (...) {
    return report(HEAPSNAP_ERROR_OTHER, "a callback threw an exception", error);
  }
}

heapsnap_text Storage::keep(std::string_view text) {
  return {texts_.emplace_back(text).c_str(), text.size()};
}

heapsnap_location Storage::keep(const std::optional<Location>& location,
                                std::string_view script_name) {
  const Location place = location.value_or(Location{});
  return {.script_name = keep(script_name),
          .script_id = place.script_id,
          .line = place.line,
          .column = place.column,
          .is_known = location.has_value()};
}

const heapsnap_path* Storage::keep(const RetainerPath& path) {
  std::vector<const heapsnap_step*>& steps = step_lists_.emplace_back();
  for (const PathStep& step : path.steps) {
    steps_.push_back({.edge = keep(step.edge),
                      .edge_type = keep(step.edge_type),
                      .name = keep(step.name),
                      .id = step.id,
                      .index = raw(step.index)});
    steps.push_back(&steps_.back());
  }
  paths_.push_back({.text = keep(path.text),
                    .steps = steps.data(),
                    .step_count = steps.size(),
                    .count = path.count,
                    .shallow_size = path.shallow_size,
                    .retained_size = path.retained_size,
                    .skipped_steps = path.skipped_steps});
  return &paths_.back();
}

const heapsnap_text* Storage::keep(std::vector<heapsnap_text> texts) {
  return text_lists_.emplace_back(std::move(texts)).data();
}

}  // namespace heapsnap::c_api

const char* heapsnap_error_message(const heapsnap_error* error) {
  return error == nullptr ? "" : error->message.c_str();
}

void heapsnap_error_free(heapsnap_error* error) { delete error; }

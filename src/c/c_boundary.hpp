// What the C API's functions share: turning exceptions into statuses, and values into C's rows.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "heapsnap/error.hpp"
#include "heapsnap/heapsnap.h"
#include "heapsnap/options.hpp"
#include "heapsnap/snapshot.hpp"

struct heapsnap_options {
  heapsnap::Options value;
};

struct heapsnap_snapshot {
  heapsnap::Snapshot value;
};

namespace heapsnap::c_api {

/// Call this while handling an exception.
heapsnap_status report_exception(heapsnap_error** error) noexcept;

template <class T>
T* required(T* argument, std::string_view name) {
  if (argument == nullptr) throw UsageError("`" + std::string(name) + "` is NULL");
  return argument;
}

template <class Work>
heapsnap_status guarded(heapsnap_error** error, Work work) noexcept {
  try {
    work();
    return HEAPSNAP_OK;
  } catch (...) {
    return report_exception(error);
  }
}

/// Hands the caller the std::unique_ptr that `make` returns.
template <class Result, class Make>
heapsnap_status produce(Result** result, heapsnap_error** error, Make make) noexcept {
  return guarded(error, [&] {
    *required(result, "result") = nullptr;
    *result = make().release();
  });
}

inline const Snapshot& unwrap(const heapsnap_snapshot* snapshot) {
  return required(snapshot, "snapshot")->value;
}

inline Options unwrap(const heapsnap_options* options) {
  return options == nullptr ? Options{} : options->value;
}

/// Owns all that a result's rows point to. Nothing moves once it is here.
class Storage {
 public:
  heapsnap_text keep(std::string_view text);
  heapsnap_location keep(const std::optional<Location>& location, std::string_view script_name);
  const heapsnap_path* keep(const RetainerPath& path);
  const heapsnap_text* keep(std::vector<heapsnap_text> texts);

 private:
  std::deque<std::string> texts_;
  std::deque<std::vector<heapsnap_text>> text_lists_;
  std::deque<heapsnap_step> steps_;
  std::deque<std::vector<const heapsnap_step*>> step_lists_;
  std::deque<heapsnap_path> paths_;
};

template <class Row>
struct Rows {
  Storage storage;
  std::vector<Row> rows;
};

template <class Row>
std::size_t row_count(const Rows<Row>* result) {
  return result == nullptr ? 0 : result->rows.size();
}

template <class Row>
const Row* row_at(const Rows<Row>* result, std::size_t position) {
  return position < row_count(result) ? &result->rows[position] : nullptr;
}

}  // namespace heapsnap::c_api

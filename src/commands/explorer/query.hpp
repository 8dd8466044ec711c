#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>

#include "report/json.hpp"

namespace heapsnap::commands::explorer {

using report::Json;

/// What the page asks: a JSON object with a `kind`. A key that is null counts as missing. The
/// methods throw UsageError for a value of the wrong type.
class Query {
 public:
  /// The JSON must outlive the query.
  explicit Query(const Json& json);

  const Json& json() const { return json_; }
  /// Null if it is missing.
  const Json& operator[](const char* key) const;
  bool has(const char* key) const { return !(*this)[key].is_null(); }

  bool flag(const char* key) const { return (*this)[key] == true; }
  /// Empty if it is missing.
  std::string text(const char* key) const;
  std::uint32_t number(const char* key) const;
  std::uint32_t number(const char* key, std::uint32_t otherwise) const {
    return has(key) ? number(key) : otherwise;
  }
  /// The ends of `range`, in milliseconds. Either may be open.
  std::pair<std::optional<double>, std::optional<double>> range() const;

  /// Names a result that depends on these keys alone.
  std::string memo(const char* result, std::initializer_list<const char*> keys) const;

 private:
  const Json& json_;
};

}  // namespace heapsnap::commands::explorer

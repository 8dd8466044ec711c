// The values that a command was given, checked against its parameters.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "commands/parameters.hpp"
#include "report/json.hpp"

namespace heapsnap::commands {

class Arguments {
 public:
  struct Given {
    const Parameter* parameter;
    report::Json value;
  };

  /// The parameters must outlive this.
  explicit Arguments(std::span<const Parameter> parameters) : parameters_(parameters) {}
  /// From a request's keys. A list's parameter takes a single value too, and null is no value.
  Arguments(std::span<const Parameter> parameters, const report::Json& request);

  /// Takes numbers as text too. Throws UsageError for a value that does not fit.
  void add(const Parameter& parameter, const report::Json& value);
  /// Throws UsageError if a parameter has too few values, or too many.
  void check_counts() const;

  /// Of a parameter that was given several times, the last value counts.
  bool flag(std::string_view name) const;
  std::optional<std::string> text(std::string_view name) const;
  std::optional<std::uint64_t> count(std::string_view name) const;  ///< or size
  std::optional<double> number(std::string_view name) const;
  std::vector<std::string> texts(std::string_view name) const;

  /// In the order in which they came.
  const std::vector<Given>& given() const { return given_; }
  /// Every parameter's value: null, false or an empty list where none was given.
  report::Json to_json() const;

 private:
  template <class T>
  std::optional<T> last(std::string_view name) const;

  std::span<const Parameter> parameters_;
  std::vector<Given> given_;
};

/// Nothing unless the text is all digits. What is too large for 64 bits gives the largest.
std::optional<std::uint64_t> whole_number(std::string_view text);

}  // namespace heapsnap::commands

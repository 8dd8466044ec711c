// What a command takes. Each front end makes its flags, schema or types from these.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/outputs.hpp"

namespace heapsnap::commands {

enum class Kind : std::uint8_t {
  flag,
  text,
  count,   ///< a whole number from 0 up
  size,    ///< bytes, or text such as "2MB"
  number,  ///< any that is finite
  input,   ///< a file or folder that is read
  output,  ///< one that is written
};

std::string_view to_string(Kind kind);

struct Parameter {
  static constexpr std::size_t kAny = std::numeric_limits<std::size_t>::max();

  Kind kind = Kind::flag;
  std::string_view name;  ///< a request's key; the flag has dashes for its underscores
  std::string_view metavar;
  std::string_view help;
  bool is_positional = false;
  std::size_t least = 0;  ///< values that must be given
  std::size_t most = 1;
  char letter = 0;                ///< for a short flag
  std::string_view bare_value{};  ///< stands in if the flag has none
  std::vector<std::string_view> choices{};
  std::vector<std::pair<std::string_view, std::string_view>> aliases{};  ///< each for a choice
  OutputKind output_kind = OutputKind::other;
  /// The release that gave it to its command. An abbreviation keeps meaning the oldest flag.
  int release = 1;

  /// As messages and help name it: "--max-new", or a positional one's "FILE".
  std::string label() const;
  /// Whether its values are such as CLASS=N, which a request can give as one object.
  bool takes_pairs() const { return metavar.find('=') != std::string_view::npos; }

  Parameter times(std::size_t at_least, std::size_t at_most = kAny) const;
  Parameter repeated() const { return times(least); }
  Parameter since(int first_release) const;
  Parameter with_letter(char short_flag) const;
  Parameter one_of(std::vector<std::string_view> names) const;
  Parameter writing(OutputKind what) const;
};

inline Parameter flag(std::string_view name, std::string_view help) {
  return {Kind::flag, name, "", help};
}
inline Parameter option(Kind kind, std::string_view name, std::string_view metavar,
                        std::string_view help) {
  return {kind, name, metavar, help};
}
inline Parameter positional(Kind kind, std::string_view name, std::string_view metavar,
                            std::string_view help) {
  return {kind, name, metavar, help, true, 1};
}

/// A list that takes single parameters and other lists alike.
struct Parameters {
  Parameters() = default;
  Parameters(Parameter one) : all{std::move(one)} {}  // NOLINT(google-explicit-constructor)
  Parameters(std::initializer_list<Parameters> parts);

  std::vector<Parameter> all;
};

}  // namespace heapsnap::commands

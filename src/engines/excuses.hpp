// Growth that a runtime causes by itself, and bounds.
#pragma once

#include <cstdint>
#include <string_view>

namespace heapsnap::leaks {

struct Excuse {
  enum class Subject : std::uint8_t {
    native,  ///< a C++ object that only other C++ objects hold; `name` starts its class's
    field,   ///< a field or variable; `name` is its own, or empty for any
  };

  std::string_view runtime;
  Subject subject;
  std::string_view name;
  std::string_view owner;  ///< starts the name of the script that declares a field
  std::string_view reason;
  bool is_bounded = true;  ///< if not, it excuses only growth that is small and uneven
};

inline constexpr std::string_view kConsoleExcuse = "held only by the console or the inspector";

/// The entry for a native class, or for a field of the script `owner`. Usually null.
const Excuse* find_excuse(Excuse::Subject subject, std::string_view name,
                          std::string_view owner = {});

}  // namespace heapsnap::leaks

// Growth that a runtime or a test runner causes by itself.
#pragma once

#include <cstdint>
#include <string_view>

namespace heapsnap::leaks {

struct Excuse {
  enum class Subject : std::uint8_t {
    native,  ///< a C++ object that only other C++ objects hold; `name` starts its class's
    field,   ///< a field or variable; `name` is its own, or empty for any
  };

  /// How much of what grows there it excuses.
  enum class Extent : std::uint8_t {
    all,     ///< the owner bounds it
    modest,  ///< only growth that is slight, or small and uneven
    data,    ///< only growth without functions, which would be a test file's realm
  };

  std::string_view runtime;
  Subject subject;
  std::string_view name;
  std::string_view owner;  ///< part of the name of a field's script, or "class NAME" if built in
  std::string_view reason;
  Extent extent = Extent::all;
};

inline constexpr std::string_view kConsoleExcuse = "held only by the console or the inspector";

/// The entry for a native class, or for a field of the script `owner`. Usually null.
const Excuse* find_excuse(Excuse::Subject subject, std::string_view name,
                          std::string_view owner = {});

}  // namespace heapsnap::leaks

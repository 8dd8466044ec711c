// Values as plain data: JSON, or the lists and dicts of a language.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "heapsnap/values.hpp"
#include "report/json.hpp"

namespace heapsnap::report {

/// What stands in for a value that plain data cannot hold.
struct Placeholder {
  std::string_view kind;  ///< "unknown", "cut", "opaque" or "circular"
  std::string text;
};

std::optional<Placeholder> placeholder_for(const Value& value);

/// Gives each position of an array an item of its own, unless that would take millions, and ends
/// each collection that is not whole with an item that says so, under the key "…".
Value spelled_out(Value value);

/// A Map is an object if its keys are strings, and otherwise a list of pairs. A placeholder is an
/// object such as {"$unknown": "<unknown number>"}.
Json value_json(const Value& value);

/// An integer where that is exact, and {"$number": "NaN"} or the like for what JSON cannot spell.
Json number_json(double number);

}  // namespace heapsnap::report

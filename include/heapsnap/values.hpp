// What a program would see in a node, as far as the file records it.
// These are plain values that own their data. The functions are safe to call from any thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "heapsnap/export.hpp"
#include "heapsnap/node.hpp"

namespace heapsnap {

struct ValueField;

struct Value {
  enum class Kind : std::uint8_t {
    unknown,  ///< the file lacks it; `text` says what it may be, such as "number"
    hole,     ///< a position at which an array has nothing
    undefined,
    null,
    boolean,
    number,
    string,
    opaque,    ///< a function, a symbol or the like, or an object beyond the limits
    circular,  ///< an object that this one is inside of
    object,
    array,
    map,
    set,
  };

  static Value of(Kind kind, std::string text = "");

  Kind kind = Kind::unknown;
  /// A primitive as JavaScript spells it, an object's class, or how an opaque value is shown.
  std::string text;
  std::optional<std::uint64_t> id;
  std::uint64_t count = 1;  ///< of the positions in an array that an unknown or a hole fills
  std::vector<Value> items;
  std::vector<Value> keys;  ///< a map's, one for each item
  std::vector<ValueField> fields;
  /// Whether the limits left out some characters, items or fields.
  bool is_abridged = false;
  /// Whether the file lacks some of them, or may.
  bool is_incomplete = false;
  /// How many there are in all, if that is known.
  std::optional<std::uint64_t> length;
};

struct ValueField {
  std::string name;
  Value value;
};

inline Value Value::of(Kind kind, std::string text) {
  Value value;
  value.kind = kind;
  value.text = std::move(text);
  return value;
}

struct ValueLimits {
  static constexpr std::size_t kDeepest = 100;

  std::size_t depth = 2;            ///< levels to open below the node itself, up to kDeepest
  std::size_t items = 100;          ///< of each collection, and fields of each object
  std::size_t characters = 10'000;  ///< of each string
  std::size_t values = 1'000'000;   ///< in all; the objects that come after them stay closed
};

/// Throws UsageError beyond kDeepest.
HEAPSNAP_API Value read_value(const Node& node, const ValueLimits& limits = {});

/// As `console.log` shows it, on one line wherever that fits in `width` columns.
HEAPSNAP_API std::string format_value(const Value& value, std::size_t width = 80);

/// One short line for a row of a table, such as `Session { user: 'ann', cart: [Array], … }`.
HEAPSNAP_API std::string preview(const Node& node);

/// A preview of each node, after its key where a Map or a plain object holds it under one:
/// `'ann' => Session { … }`. This is meant for a few nodes, such as the examples of a leak.
HEAPSNAP_API std::vector<std::string> sample_values(const NodeList& nodes);

/// Whether the file has the numbers in objects' fields. Node writes them only on request.
HEAPSNAP_API bool records_numbers(const Snapshot& snapshot);

inline constexpr std::string_view kHowToRecordNumbers =
    "To record numbers, use `heapsnap capture --numeric-values`, or "
    "v8.writeHeapSnapshot(file, { exposeNumericValues: true }).";

}  // namespace heapsnap

// A result's fields, listed once. Its JSON, its table, its CSV and its reference come from them.
//
// A type T has a shape once `const Shape& shape_of(Tag<T>)` is declared; see class_fields.cpp.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "heapsnap/index_types.hpp"
#include "report/json.hpp"

namespace heapsnap::report {

template <class T>
struct Tag {};

struct Shape;

/// How a table shows a value.
enum class Unit : std::uint8_t {
  plain,
  name,          ///< cut shorter than other text
  count,         ///< 1,500
  count_change,  ///< +1,500
  size,          ///< 1.5 kB
  size_change,   ///< +1.5 kB
  share,         ///< 12%, of the table's whole
  rare_size,     ///< left out, with its like, unless some row has one
  milliseconds,
  distance,  ///< in JSON, null if unreachable
  id,        ///< @15
};

struct Type {
  enum class Kind : std::uint8_t { any, boolean, integer, number, text, record };

  Kind kind = Kind::any;
  const Shape& (*shape)() = nullptr;  ///< a record's
  bool is_list = false;
  bool is_nullable = false;
};

/// The part of each long list that is asked for.
struct Window {
  std::size_t skip = 0;
  std::size_t top = std::numeric_limits<std::size_t>::max();
  Json* row_counts = nullptr;  ///< if set, gets the length of each such list, by its key

  auto of(std::size_t count) const {
    const std::size_t first = std::min(skip, count);
    return std::views::iota(first, first + std::min(top, count - first));
  }
  /// How many of `count` rows come after it.
  std::size_t left_out(std::size_t count) const {
    const std::size_t rest = count - std::min(skip, count);
    return rest - std::min(top, rest);
  }
  void note_length(std::string_view key, std::size_t count) const;
};

struct Field {
  std::string_view key;                   ///< empty for a column that JSON lacks
  std::optional<std::string_view> title;  ///< ">" aligns it right; none if tables lack it
  Unit unit = Unit::plain;
  Type type;
  std::function<Json(const void* row, const Window&)> get;
  std::function<bool(const void* row)> is_present{};  ///< unset if it always is
  std::function<void(void* row, const Json&)> set{};  ///< only for a member that is a figure
};

struct Shape {
  std::string_view name;
  std::vector<Field> fields{};

  Json json(const void* row, const Window& window) const;
  /// The values of the fields that have a title.
  std::vector<Json> columns(const void* row) const;
  /// Fills a row's figures from its JSON.
  void read_figures(void* row, const Json& json) const;
};

template <class T>
concept Optional = std::is_same_v<T, std::optional<typename T::value_type>>;
template <class T>
concept Text = !std::is_same_v<T, Json> && std::is_convertible_v<const T&, std::string_view>;
template <class T>
concept Named = std::is_enum_v<T> && requires(T value) { to_string(value); };

template <class T>
Json json_of(const T& value, const Window& window = {}) {
  if constexpr (std::is_same_v<T, Json> || std::is_arithmetic_v<T>) {
    return value;
  } else if constexpr (Text<T>) {
    return std::string(value);
  } else if constexpr (Named<T>) {
    return std::string(to_string(value));
  } else if constexpr (std::is_enum_v<T>) {
    return raw(value);
  } else if constexpr (Optional<T>) {
    return value ? json_of(*value) : Json();
  } else if constexpr (std::ranges::range<T>) {
    Json list = Json::array();
    for (const auto& item : value) list.push_back(json_of(item));
    return list;
  } else {
    return shape_of(Tag<T>{}).json(&value, window);
  }
}

template <class T>
Type type_of() {
  using enum Type::Kind;
  if constexpr (std::is_same_v<T, Json>) {
    return {any};
  } else if constexpr (Text<T> || Named<T>) {
    return {text};
  } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    return {std::is_same_v<T, bool> ? boolean : std::is_floating_point_v<T> ? number : integer};
  } else if constexpr (Optional<T>) {
    Type type = type_of<typename T::value_type>();
    type.is_nullable = true;
    return type;
  } else if constexpr (std::ranges::range<T>) {
    Type type = type_of<std::ranges::range_value_t<T>>();
    return {type.kind, type.shape, true};
  } else {
    return {record, []() -> const Shape& { return shape_of(Tag<T>{}); }};
  }
}

/// Builds the Shape of Row. Each `get` is a member, a method or a function of a row.
template <class Row>
class Fields : public Shape {
 public:
  explicit Fields(std::string_view type_name) : Shape{type_name} {}

  /// A key of the JSON and, given a title, a column of the table.
  template <class Get>
  Fields& key(std::string_view key, Get get, std::optional<std::string_view> title = {},
              Unit unit = Unit::plain) {
    using Value = ValueOf<Get>;
    add({key, title, unit, type_of<Value>(),
         [get](const void* row, const Window&) { return json_of(std::invoke(get, as_row(row))); }});
    if constexpr (std::is_member_object_pointer_v<Get> && std::is_arithmetic_v<Value>) {
      fields.back().set = [get](void* row, const Json& value) {
        static_cast<Row*>(row)->*get = value.get<Value>();
      };
    }
    return *this;
  }

  /// A column that only the table has.
  template <class Get>
  Fields& column(std::string_view title, Get get, Unit unit = Unit::plain) {
    return key("", get, title, unit);
  }

  /// A list that may be long, of which the JSON has the part that is asked for.
  template <class Get>
  Fields& rows(std::string_view key, Get get) {
    return add({key,
                {},
                Unit::plain,
                type_of<ValueOf<Get>>(),
                [key, get](const void* row, const Window& window) {
                  const auto& all = std::invoke(get, as_row(row));
                  window.note_length(key, all.size());
                  Json list = Json::array();
                  for (const std::size_t at : window.of(all.size()))
                    list.push_back(json_of(all[at]));
                  return list;
                }});
  }

  /// Likewise, where `make` takes the window too, and gives only that part of `count` rows.
  template <class Count, class Make>
  Fields& rows(std::string_view key, Count count, Make make) {
    using List = std::invoke_result_t<Make, const Row&, const Window&>;
    Type type = type_of<List>();
    type.is_list = true;
    return add({key, {}, Unit::plain, type, [=](const void* row, const Window& window) {
                  window.note_length(key, std::invoke(count, as_row(row)));
                  if constexpr (std::is_same_v<List, Json>) {
                    return make(as_row(row), window);  // without a copy
                  } else {
                    return json_of(make(as_row(row), window));
                  }
                }});
  }

  /// All the fields of a part of the row, as if they were the row's own.
  template <class Get>
  Fields& all_of(Get get) {
    for (Field field : shape_of(Tag<ValueOf<Get>>{}).fields) {
      const auto of_part = [get](const auto& inner) {
        return [get, inner](const void* row, const auto&... rest) {
          const auto& part = std::invoke(get, as_row(row));
          return inner(&part, rest...);
        };
      };
      field.get = of_part(field.get);
      if (field.is_present) field.is_present = of_part(field.is_present);
      field.set = nullptr;
      add(std::move(field));
    }
    return *this;
  }

  /// Leaves the last key out of the JSON of the rows that fail `test`.
  template <class Test>
  Fields& only_if(Test test) {
    fields.back().is_present = [test](const void* row) {
      return static_cast<bool>(std::invoke(test, as_row(row)));
    };
    return *this;
  }

 private:
  template <class Get>
  using ValueOf = std::remove_cvref_t<std::invoke_result_t<Get, const Row&>>;

  static const Row& as_row(const void* row) { return *static_cast<const Row*>(row); }

  Fields& add(Field field) {
    field.type.is_nullable |= field.unit == Unit::distance;
    fields.push_back(std::move(field));
    return *this;
  }
};

}  // namespace heapsnap::report

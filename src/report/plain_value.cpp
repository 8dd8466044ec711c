#include "report/plain_value.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "analysis/values/primitives.hpp"

namespace heapsnap::report {
namespace {

// These recurse as deep as the value, which its limits bound.

void spell_out(Value& value, std::uint64_t& spare_items) {
  using enum Value::Kind;
  for (Value& key : value.keys) spell_out(key, spare_items);
  for (ValueField& field : value.fields) spell_out(field.value, spare_items);
  std::vector<Value> items;
  for (Value& item : value.items) {
    spell_out(item, spare_items);
    const std::uint64_t copies = item.count - 1 <= spare_items ? item.count - 1 : 0;
    spare_items -= copies;
    item.count -= copies;
    items.insert(items.end(), copies, item);
    items.push_back(std::move(item));
  }
  value.items = std::move(items);

  const bool is_collection =
      value.kind == object || value.kind == array || value.kind == map || value.kind == set;
  if (!is_collection || !(value.is_abridged || value.is_incomplete)) return;
  Value rest = value.is_abridged ? Value::of(opaque, "<more>") : Value::of(unknown, "rest, if any");
  if (value.kind == object) return value.fields.push_back({"…", std::move(rest)});
  if (value.kind == map) value.keys.push_back(Value::of(string, "…"));
  value.items.push_back(std::move(rest));
}

Json spelled_json(const Value& value) {
  using enum Value::Kind;
  if (const std::optional<Placeholder> placeholder = placeholder_for(value)) {
    Json json{{"$" + std::string(placeholder->kind), placeholder->text}};
    if (value.id) json["id"] = *value.id;
    return json;
  }
  const bool has_names =
      value.kind == object || (value.kind == map && std::ranges::all_of(value.keys, [](auto& key) {
                                 return key.kind == string && !placeholder_for(key);
                               }));
  if (has_names) {
    // Adding by key would search all the earlier ones.
    Json::object_t members;
    members.reserve(value.keys.size() + value.fields.size());
    for (std::size_t i = 0; i < value.keys.size(); ++i)
      members.emplace_back(value.keys[i].text, spelled_json(value.items[i]));
    if (value.kind != object) return members;
    for (const auto& [name, field] : value.fields) members.emplace_back(name, spelled_json(field));
    return members;
  }
  switch (value.kind) {
    case boolean: return value.text == "true";
    case number: return number_json(parse_number(value.text));
    case string: return value.text;
    case array:
    case map:
    case set: break;
    default: return {};
  }
  Json list = Json::array();
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    Json item = spelled_json(value.items[i]);
    if (value.kind == map) item = Json::array({spelled_json(value.keys[i]), std::move(item)});
    list.push_back(std::move(item));
  }
  return list;
}

}  // namespace

std::optional<Placeholder> placeholder_for(const Value& value) {
  using enum Value::Kind;
  switch (value.kind) {
    case unknown: return Placeholder{"unknown", format_value(value)};
    case circular: return Placeholder{"circular", format_value(value)};
    case opaque: return Placeholder{"opaque", value.text};
    case hole:
      if (value.count == 1) return std::nullopt;
      return Placeholder{"opaque", format_value(value)};
    case string:
      if (!value.is_abridged && !value.is_incomplete) return std::nullopt;
      return Placeholder{"cut", value.text + "…"};
    default: return std::nullopt;
  }
}

Value spelled_out(Value value) {
  std::uint64_t spare_items = 1'000'000;
  spell_out(value, spare_items);
  return value;
}

Json value_json(const Value& value) { return spelled_json(spelled_out(value)); }

Json number_json(double number) {
  constexpr double kLargestExactInteger = 9007199254740992.0;
  if (std::isnan(number)) return {{"$number", "NaN"}};
  if (std::isinf(number)) return {{"$number", number < 0 ? "-Infinity" : "Infinity"}};
  if (number != std::trunc(number) || std::abs(number) > kLargestExactInteger) return number;
  return static_cast<std::int64_t>(number);
}

}  // namespace heapsnap::report

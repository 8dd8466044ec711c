#include "commands/arguments.hpp"

#include <algorithm>
#include <charconv>
#include <locale>
#include <sstream>

#include "base/text.hpp"
#include "heapsnap/error.hpp"
#include "report/format.hpp"

namespace heapsnap::commands {
namespace {

using report::Json;

[[noreturn]] void refuse_value(const Json& value, const std::string& expected) {
  throw UsageError("expected " + expected + ", not " + report::json_text(value));
}

Json checked_choice(const Parameter& parameter, const Json& value) {
  std::string name = value;
  for (const auto& [alias, choice] : parameter.aliases) {
    if (name == alias) return choice;
  }
  for (const std::string_view choice : parameter.choices) {
    const auto alike = [](char a, char b) { return (a == '_' ? '-' : a) == (b == '_' ? '-' : b); };
    if (std::ranges::equal(name, choice, alike)) return choice;
  }
  refuse_value(value, "one of " + report::joined(parameter.choices, ", "));
}

Json checked_number(const Json& value) {
  if (value.is_number()) return value.get<double>();
  std::istringstream stream(value.is_string() ? value.get<std::string>() : "");
  stream.imbue(std::locale::classic());
  double number = 0;
  if (stream >> number && stream.eof()) return number;
  refuse_value(value, "a number");
}

Json checked_value(const Parameter& parameter, const Json& value) {
  const bool is_natural = value.is_number_integer() && (value.is_number_unsigned() || value >= 0);
  switch (parameter.kind) {
    case Kind::flag:
      if (value.is_boolean()) return value;
      refuse_value(value, "true or false");
    case Kind::number: return checked_number(value);
    case Kind::size:
      if (value.is_string()) return report::parse_size(value.get<std::string>());
      [[fallthrough]];
    case Kind::count:
      if (is_natural) return value;
      if (const auto number = whole_number(value.is_string() ? value.get<std::string>() : ""))
        return *number;
      refuse_value(value, "a whole number from 0 up");
    case Kind::text:
      if (is_natural && parameter.choices.empty()) return value.dump();  // such as a node's id
      break;
    case Kind::input:
    case Kind::output:
      if (value.is_string() && value.get<std::string>().find('\0') != std::string::npos)
        refuse_value(value, "a file's name");
      break;
  }
  if (!value.is_string()) refuse_value(value, "text");
  return parameter.choices.empty() ? value : checked_choice(parameter, value);
}

const Parameter& parameter_named(std::span<const Parameter> parameters, const std::string& key) {
  // `file` will do for `files`.
  for (const std::string& name : {key, key + "s"}) {
    const auto found = std::ranges::find(parameters, name, &Parameter::name);
    if (found != parameters.end() && (name == key || found->most > 1)) return *found;
  }
  throw UsageError("there is no parameter " + json_quoted(key) + "; there are " +
                   report::joined(parameters, ", ", [](const Parameter& one) { return one.name; }));
}

}  // namespace

Arguments::Arguments(std::span<const Parameter> parameters, const Json& request)
    : parameters_(parameters) {
  for (const auto& [key, value] : request.items()) {
    const Parameter& parameter = parameter_named(parameters, key);
    if (value.is_array() && parameter.most > 1) {
      for (const Json& item : value) add(parameter, item);
    } else if (value.is_object() && parameter.takes_pairs()) {
      for (const auto& [name, item] : value.items())
        add(parameter, name + "=" + (item.is_string() ? item.get<std::string>() : item.dump()));
    } else if (!value.is_null()) {
      add(parameter, value);
    }
  }
}

void Arguments::add(const Parameter& parameter, const Json& value) {
  try {
    given_.push_back({&parameter, checked_value(parameter, value)});
  } catch (const UsageError& error) {
    throw UsageError(parameter.label() + ": " + error.what());
  }
}

void Arguments::check_counts() const {
  for (const Parameter& parameter : parameters_) {
    const auto count =
        static_cast<std::size_t>(std::ranges::count(given_, &parameter, &Given::parameter));
    const std::string named = parameter.label() + " (" + std::string(parameter.name) + ")";
    if (count == 0 && parameter.least != 0) throw UsageError(named + " is missing");
    if (count < parameter.least)
      throw UsageError(named + " needs " + report::counted(parameter.least, "value"));
    if (parameter.most > 1 && count > parameter.most) {
      throw UsageError(named + " takes at most " + report::counted(parameter.most, "value"));
    }
  }
}

template <class T>
std::optional<T> Arguments::last(std::string_view name) const {
  for (auto one = given_.rbegin(); one != given_.rend(); ++one) {
    if (one->parameter->name == name) return std::optional<T>(std::in_place, one->value.get<T>());
  }
  return std::nullopt;
}

bool Arguments::flag(std::string_view name) const { return last<bool>(name).value_or(false); }
std::optional<std::string> Arguments::text(std::string_view name) const {
  return last<std::string>(name);
}
std::optional<std::uint64_t> Arguments::count(std::string_view name) const {
  return last<std::uint64_t>(name);
}
std::optional<double> Arguments::number(std::string_view name) const { return last<double>(name); }

std::vector<std::string> Arguments::texts(std::string_view name) const {
  std::vector<std::string> values;
  for (const Given& one : given_) {
    if (one.parameter->name == name) values.push_back(one.value);
  }
  return values;
}

Json Arguments::to_json() const {
  Json values = Json::object();
  for (const Parameter& parameter : parameters_) {
    Json& value = values[std::string(parameter.name)];
    if (parameter.most > 1) value = Json::array();
    if (parameter.kind == Kind::flag) value = false;
  }
  for (const auto& [parameter, given] : given_) {
    Json& value = values[std::string(parameter->name)];
    if (value.is_array()) {
      value.push_back(given);
    } else {
      value = given;
    }
  }
  return values;
}

std::optional<std::uint64_t> whole_number(std::string_view text) {
  if (text.empty() || !std::ranges::all_of(text, is_digit)) return std::nullopt;
  std::uint64_t number = std::numeric_limits<std::uint64_t>::max();
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

}  // namespace heapsnap::commands

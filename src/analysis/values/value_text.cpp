// Values in the style of Node's `console.log`. What the file lacks stands in angle brackets.
#include <algorithm>
#include <vector>

#include "base/text.hpp"
#include "engines/v8_names.hpp"
#include "heapsnap/values.hpp"

namespace heapsnap {
namespace {

std::string single_quoted(std::string_view text) {
  const std::string json = json_quoted(text);
  std::string quoted = "'";
  for (std::size_t i = 1; i + 1 < json.size(); ++i) {
    const bool is_escape = json[i] == '\\';
    if (is_escape) ++i;
    if (json[i] == '\'' || (is_escape && json[i] != '"')) quoted += '\\';
    quoted += json[i];
  }
  return quoted + "'";
}

// Names come from the file too, and must stay on their line.
std::string on_one_line(std::string_view text) {
  const auto is_control = [](unsigned char c) { return c < ' '; };
  return std::ranges::any_of(text, is_control) ? single_quoted(text) : std::string(text);
}

std::string field_label(std::string_view name) {
  const auto is_word = [](char c) {
    return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_';
  };
  if (const auto symbol = v8::symbol_description(name))
    return "[Symbol(" + on_one_line(*symbol) + ")]";
  const bool is_bare = !name.empty() && std::ranges::all_of(name.substr(name[0] == '#'), is_word);
  return is_bare ? std::string(name) : single_quoted(name);
}

std::string with_noun(std::uint64_t count, const std::string& noun) {
  return with_commas(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string string_text(const Value& value) {
  std::string text = single_quoted(value.text);
  if (value.is_abridged) return text + "…";
  if (!value.is_incomplete) return text;
  return text + "… <cut: the rest" +
         (value.length ? " of " + with_noun(*value.length, "character") : "") + " is unknown>";
}

std::string unknown_text(const Value& value) {
  if (value.count != 1) return "<" + with_noun(value.count, "unknown " + value.text) + ">";
  return "<unknown " + value.text +
         (value.length ? " of " + with_noun(*value.length, "character") : "") + ">";
}

std::string container_prefix(const Value& value) {
  const std::string name = on_one_line(value.text);
  if (value.kind == Value::Kind::object) return name == v8::kPlainObject ? "" : name + " ";
  if (value.kind == Value::Kind::array && name == v8::kArray) return "";
  if (value.is_incomplete || !value.length) return name + " ";
  return name + "(" + std::to_string(*value.length) + ") ";
}

std::string omission_text(const Value& value) {
  const bool is_object = value.kind == Value::Kind::object;
  std::uint64_t shown = is_object ? value.fields.size() : 0;
  for (const Value& item : value.items) shown += item.count;
  if (value.length.value_or(0) <= shown) return "…";
  return "… " + with_noun(*value.length - shown, is_object ? "more field" : "more item");
}

class ValueWriter {
 public:
  explicit ValueWriter(std::size_t width) : width_(width) {}

  // Recurses as deep as the value, which its limits bound.
  std::string write(const Value& value, std::size_t indent, std::size_t label_width) const {
    using enum Value::Kind;
    switch (value.kind) {
      case unknown: return unknown_text(value);
      case hole: return "<" + with_noun(value.count, "empty item") + ">";
      case string: return string_text(value);
      case circular: return "[Circular @" + std::to_string(value.id.value_or(0)) + "]";
      case object:
      case array:
      case map:
      case set: return container(value, indent, label_width);
      default: return on_one_line(value.text);
    }
  }

 private:
  static constexpr std::size_t kIndent = 2;

  std::vector<std::string> parts_of(const Value& value, std::size_t indent) const {
    std::vector<std::string> parts;
    const auto add = [&](const std::string& label, const Value& part) {
      parts.push_back(label + write(part, indent, label.size()));
    };
    for (std::size_t i = 0; i < value.items.size(); ++i) {
      add(i < value.keys.size() ? write(value.keys[i], indent, 0) + " => " : "", value.items[i]);
    }
    for (const auto& [name, field] : value.fields) add(field_label(name) + ": ", field);
    if (value.is_abridged) {
      parts.push_back(omission_text(value));
    } else if (value.is_incomplete) {
      parts.emplace_back(parts.empty() ? "<unknown contents, if any>" : "<unknown rest, if any>");
    }
    return parts;
  }

  std::string container(const Value& value, std::size_t indent, std::size_t label_width) const {
    const bool is_array = value.kind == Value::Kind::array;
    const std::vector<std::string> parts = parts_of(value, indent + kIndent);
    std::string text = container_prefix(value) + (is_array ? "[" : "{");
    std::size_t length = indent + label_width + text.size() + 1;
    bool has_lines = false;
    for (const std::string& part : parts) {
      length += part.size() + 2;
      has_lines |= part.find('\n') != std::string::npos;
    }
    const bool fits = length <= width_ && !has_lines;
    const std::string line = "\n" + std::string(indent + kIndent, ' ');
    // Short items share lines, as words do.
    const bool is_packed = is_array && std::ranges::all_of(parts, [&](const std::string& part) {
                             return part.size() <= width_ / 4;
                           });
    std::size_t column = width_;
    for (const std::string& part : parts) {
      if (&part != parts.data()) text += ',';
      const bool breaks = !fits && (!is_packed || column + part.size() + 3 > width_);
      text.append(breaks ? line : " ").append(part);
      column = (breaks ? indent : column) + part.size() + 2;
    }
    if (!parts.empty()) text += fits ? " " : "\n" + std::string(indent, ' ');
    return text + (is_array ? "]" : "}");
  }

  std::size_t width_;
};

}  // namespace

std::string format_value(const Value& value, std::size_t width) {
  return ValueWriter(width).write(value, 0, 0);
}

}  // namespace heapsnap

#include "formats/json/json_parser.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "formats/json/json_scanner.hpp"

namespace heapsnap::json {
namespace {

// Whether `text` starts with an escaped surrogate whose second digit is one of `digits`.
bool starts_with_surrogate(std::string_view text, std::string_view digits) {
  return text.size() >= 6 && (text.starts_with("\\ud") || text.starts_with("\\uD")) &&
         digits.find(text[3]) != std::string_view::npos;
}

// Mends the string whose content starts at `at`, and returns where it ends.
std::size_t mend_string(std::string& text, std::size_t at) {
  constexpr std::string_view kHigh = "89abAB";
  constexpr std::string_view kLow = "cdefCDEF";
  while (at < text.size() && text[at] != '"') {
    const std::string_view rest = std::string_view(text).substr(at);
    if (rest[0] != '\\') {
      ++at;
    } else if (starts_with_surrogate(rest, kHigh) && starts_with_surrogate(rest.substr(6), kLow)) {
      at += 12;
    } else {
      if (starts_with_surrogate(rest, kHigh) || starts_with_surrogate(rest, kLow)) {
        std::ranges::copy(std::string_view("fffd"), &text[at + 2]);
      }
      at += 2;
    }
  }
  return at + 1;
}

// Mends the number whose digits start at `at`, and returns where it ends. An integer that is too
// long keeps 16 digits, and gets an exponent in place of the others.
std::size_t mend_number(std::string& text, std::size_t at) {
  constexpr std::size_t kKept = 16;
  const std::size_t end = std::min(text.find_first_not_of("0123456789+-.eE", at), text.size());
  const std::string_view digits = std::string_view(text).substr(at, end - at);
  const bool is_negative = at != 0 && text[at - 1] == '-';
  const std::string_view most = is_negative ? "9223372036854775808" : "18446744073709551615";
  if (std::pair(digits.size(), digits) > std::pair(most.size(), most) &&
      std::ranges::all_of(digits, is_digit)) {
    std::string exponent = 'e' + std::to_string(std::min<std::size_t>(digits.size() - kKept, 290));
    exponent.resize(digits.size() - kKept, ' ');
    std::ranges::copy(exponent, &text[at + kKept]);
  }
  return end;
}

void mend_json(std::string& text) {
  if (!simdjson::validate_utf8(text.data(), text.size())) text = valid_utf8(text);
  for (std::size_t at = 0; at < text.size();) {
    if (text[at] == '"') {
      at = mend_string(text, at + 1);
    } else {
      at = is_digit(text[at]) ? mend_number(text, at) : at + 1;
    }
  }
}

}  // namespace

std::optional<Value> Parser::parse(std::string& text) {
  Value value;
  const auto attempt = [&] {
    text.reserve(text.size() + simdjson::SIMDJSON_PADDING);
    simdjson::error_code error = parser_.parse(text.data(), text.size(), false).get(value);
    // simdjson does not recurse, but it must know the most depth beforehand.
    while (error == simdjson::DEPTH_ERROR) {
      error = parser_.allocate(parser_.capacity(), parser_.max_depth() * 8);
      if (error == simdjson::SUCCESS) {
        error = parser_.parse(text.data(), text.size(), false).get(value);
      }
    }
    if (error == simdjson::MEMALLOC) throw std::bad_alloc();
    return error;
  };
  const simdjson::error_code error = attempt();
  if (error == simdjson::SUCCESS) return value;
  if (error == simdjson::TAPE_ERROR || error == simdjson::UNCLOSED_STRING) return std::nullopt;
  mend_json(text);
  return attempt() == simdjson::SUCCESS ? std::optional(value) : std::nullopt;
}

Value Parser::read(ByteReader& reader) {
  peek(reader);
  const std::uint64_t offset = reader.offset();
  std::string text = copy_value(reader);
  if (text.size() > simdjson::SIMDJSON_MAXSIZE_BYTES) {
    reader.fail_at(offset, InputError::Kind::limit, "this one value is over 4 GiB long");
  }
  const std::optional<Value> value = parse(text);
  if (!value) reader.fail_at(offset, InputError::Kind::malformed, "this value is not valid JSON");
  return *value;
}

std::optional<double> Parser::parse_number(std::string_view text) {
  double number = 0;
  if (text.empty() || parser_.parse(text.data(), text.size()).get(number) != simdjson::SUCCESS) {
    return std::nullopt;
  }
  return number;
}

std::string_view text_or(Member member, std::string_view fallback) {
  std::string_view text;
  return member.get(text) == simdjson::SUCCESS ? text : fallback;
}

double number_or(Member member, double fallback) {
  double number = 0;
  return member.get(number) == simdjson::SUCCESS ? number : fallback;
}

simdjson::dom::array array_of(Member member, std::string_view name) {
  simdjson::dom::array array;
  if (member.get(array) != simdjson::SUCCESS) {
    throw ValueError('"' + std::string(name) + "\" must be an array");
  }
  return array;
}

double number_of(Member member, std::string_view name) {
  const double number = number_or(member, HUGE_VAL);
  if (std::abs(number) > 0x1p53) {
    throw ValueError('"' + std::string(name) + "\" must be a number, and within 2^53");
  }
  return number;
}

}  // namespace heapsnap::json

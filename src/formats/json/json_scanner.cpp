#include "formats/json/json_scanner.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <optional>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace heapsnap::json {
namespace {

using Kind = InputError::Kind;

static_assert(std::endian::native == std::endian::little);

[[noreturn]] void fail_expecting(ByteReader& reader, const std::string& expected) {
  const char next = reader.peek()[0];
  const std::string found =
      next >= ' ' && next <= '~'
          ? std::string{'\'', next, '\''}
          : "a byte of value " + std::to_string(static_cast<unsigned char>(next));
  reader.fail(Kind::malformed, "expected " + expected + ", but found " + found);
}

// How many bytes precede the first quote, backslash or byte beyond ASCII.
std::size_t plain_length(std::string_view text) {
  constexpr std::uint64_t kOnes = 0x0101010101010101;
  std::size_t length = 0;
  for (; length + 8 <= text.size(); length += 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, text.data() + length, 8);
    // Subtracting 1 sets the top bit of a byte that the XOR made zero.
    const std::uint64_t stops =
        (((word ^ (kOnes * '"')) - kOnes) | ((word ^ (kOnes * '\\')) - kOnes) | word) & kOnes << 7;
    if (stops != 0) return length + static_cast<std::size_t>(std::countr_zero(stops)) / 8;
  }
  while (length < text.size() && text[length] != '"' && text[length] != '\\' &&
         static_cast<unsigned char>(text[length]) < 0x80) {
    ++length;
  }
  return length;
}

// Reads the \uXXXX that `text` starts with.
std::optional<char32_t> code_unit(std::string_view text) {
  std::uint16_t unit = 0;
  if (text.size() < 6 || !text.starts_with("\\u") ||
      std::from_chars(&text[2], text.data() + 6, unit, 16).ptr != text.data() + 6) {
    return std::nullopt;
  }
  return unit;
}

void read_escape(ByteReader& reader, std::string& text) {
  constexpr std::string_view kLetters = "\"\\/bfnrt";
  constexpr std::string_view kMeanings = "\"\\/\b\f\n\r\t";
  const std::string_view ahead = reader.peek(12);
  if (ahead.size() < 2 || (ahead[1] == 'u' && ahead.size() < 6)) reader.fail_truncated();
  if (const std::size_t letter = kLetters.find(ahead[1]); letter != std::string_view::npos) {
    text += kMeanings[letter];
    reader.skip(2);
    return;
  }
  const std::optional<char32_t> unit = code_unit(ahead);
  if (!unit) reader.fail(Kind::malformed, "a string has an invalid escape");
  const char32_t next = code_unit(ahead.substr(6)).value_or(0);
  const bool is_pair = is_high_surrogate(*unit) && is_low_surrogate(next);
  append_code_point(text, is_pair ? join_surrogates(*unit, next) : *unit);
  reader.skip(is_pair ? 12 : 6);
}

// Reads on from just after an opening quote.
void read_string_content(ByteReader& reader, std::string& text) {
  while (true) {
    const std::string_view ahead = reader.peek();
    if (ahead.empty()) reader.fail_truncated();
    if (ahead[0] == '"') return reader.skip(1);
    if (ahead[0] == '\\') {
      read_escape(reader, text);
    } else {
      const std::size_t length = 1 + plain_length(ahead.substr(1));
      text.append(ahead, 0, length);
      reader.skip(length);
    }
  }
}

// Takes the strings ahead for as long as each is plain ASCII and has a comma straight after it.
void read_plain_strings(ByteReader& reader, StringPool& pool) {
  const std::string_view ahead = reader.peek(0);
  std::size_t done = 0;
  while (pool.size() != kMaxStrings && done + 2 < ahead.size()) {
    const std::size_t quote = done + (ahead[done] == '\n' ? 1 : 0);
    if (ahead[quote] != '"') break;
    const std::string_view rest = ahead.substr(quote + 1);
    const std::size_t length = plain_length(rest);
    if (!rest.substr(length).starts_with("\",")) break;
    pool.add_valid(rest.substr(0, length));
    done = quote + length + 3;
  }
  reader.skip(done);
}

// Finds where a value ends, given its text piece by piece.
class ValueEnd {
 public:
  // How many bytes of `text` belong to the value, if it ends there.
  std::optional<std::size_t> find(std::string_view text) {
    for (std::size_t i = 0; i < text.size(); ++i) {
      const char c = text[i];
      if (in_string_) {
        in_string_ = escaped_ || c != '"';
        escaped_ = !escaped_ && c == '\\';
      } else if (c == '"') {
        in_string_ = true;
      } else if (c == '[' || c == '{') {
        if (++depth_ > kMaxNesting) return i;
      } else if (c == ']' || c == '}') {
        if (depth_ == 0) return i;
        if (--depth_ == 0) return i + 1;
      } else if (c == ',' && depth_ == 0) {
        return i;
      }
    }
    return std::nullopt;
  }

  bool is_too_deep() const { return depth_ > kMaxNesting; }

 private:
  std::uint64_t depth_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
};

void pass_value(ByteReader& reader, std::string* copy, std::uint64_t most_bytes) {
  if (std::string_view(",]}").find(peek(reader)) != std::string_view::npos) {
    reader.fail(Kind::malformed, "expected a value");
  }
  ValueEnd value_end;
  while (true) {
    const std::string_view ahead = reader.peek();
    if (ahead.empty()) reader.fail_truncated();
    const std::optional<std::size_t> length = value_end.find(ahead);
    if (copy != nullptr) copy->append(ahead, 0, length.value_or(ahead.size()));
    reader.skip(length.value_or(ahead.size()));
    if (value_end.is_too_deep()) {
      reader.fail(Kind::limit, "values are nested over " + with_commas(kMaxNesting) + " deep");
    }
    if (copy != nullptr && copy->size() > most_bytes) {
      reader.fail(Kind::limit, "the value is over " + with_commas(most_bytes) + " bytes long");
    }
    if (length) return;
  }
}

}  // namespace

bool at_end(ByteReader& reader) {
  for (std::string_view ahead = reader.peek(); !ahead.empty(); ahead = reader.peek()) {
    if (!is_json_space(ahead[0])) return false;
    reader.skip(
        static_cast<std::size_t>(std::ranges::find_if_not(ahead, is_json_space) - ahead.begin()));
  }
  return true;
}

char peek(ByteReader& reader) {
  if (at_end(reader)) reader.fail_truncated();
  return reader.peek()[0];
}

bool accept(ByteReader& reader, char token) {
  if (peek(reader) != token) return false;
  reader.skip(1);
  return true;
}

void expect(ByteReader& reader, char token) {
  if (!accept(reader, token)) fail_expecting(reader, {'\'', token, '\''});
}

std::uint64_t read_unsigned(ByteReader& reader) {
  peek(reader);
  const std::string_view ahead = reader.peek(32);
  std::uint64_t value = 0;
  const auto [end, status] = std::from_chars(ahead.data(), ahead.data() + ahead.size(), value);
  if (status != std::errc{}) fail_expecting(reader, "an integer from 0 to 2^64");
  reader.skip(static_cast<std::size_t>(end - ahead.data()));
  return value;
}

std::string read_string(ByteReader& reader) {
  expect(reader, '"');
  std::string text;
  read_string_content(reader, text);
  return text;
}

void read_strings(ByteReader& reader, StringPool& pool) {
  expect(reader, '[');
  if (accept(reader, ']')) return;
  std::string text;
  do {
    read_plain_strings(reader, pool);
    if (pool.size() == kMaxStrings) {
      reader.fail(Kind::limit, "there are over " + std::to_string(kMaxStrings) + " strings");
    }
    expect(reader, '"');
    text.clear();
    read_string_content(reader, text);
    pool.add(text);
  } while (accept(reader, ','));
  expect(reader, ']');
}

void read_object(ByteReader& reader, const std::function<void(const std::string&)>& read_value) {
  expect(reader, '{');
  if (accept(reader, '}')) return;
  do {
    const std::string key = read_string(reader);
    expect(reader, ':');
    read_value(key);
  } while (accept(reader, ','));
  expect(reader, '}');
}

void read_array(ByteReader& reader, const std::function<void()>& read_item) {
  expect(reader, '[');
  if (accept(reader, ']')) return;
  do {
    read_item();
  } while (accept(reader, ','));
  expect(reader, ']');
}

void skip_value(ByteReader& reader) { pass_value(reader, nullptr, 0); }

std::string copy_value(ByteReader& reader, std::uint64_t most_bytes) {
  std::string text;
  pass_value(reader, &text, most_bytes);
  return text;
}

}  // namespace heapsnap::json

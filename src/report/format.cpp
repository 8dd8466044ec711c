#include "report/format.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "base/text.hpp"
#include "heapsnap/error.hpp"

namespace heapsnap::report {
namespace {

std::string format_fixed(double value, int decimals) {
  std::array<char, 400> digits{};
  char* const first = digits.data();
  return {
      first,
      std::to_chars(first, first + digits.size(), value, std::chars_format::fixed, decimals).ptr};
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

bool take_letter(std::string_view& text, char letter) {
  if (!text.starts_with(letter)) return false;
  text.remove_prefix(1);
  return true;
}

}  // namespace

std::string format_number(double value, int decimals) {
  std::string text = format_fixed(value, decimals);
  const std::size_t start = text.starts_with('-') ? 1 : 0;
  for (std::size_t end = std::min(text.find('.'), text.size()); end > start + 3; end -= 3) {
    text.insert(end - 3, ",");
  }
  return text;
}

std::string format_trimmed(double value, int most_decimals) {
  std::string text = format_number(value, most_decimals);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string counted(double count, std::string_view noun) {
  return format_trimmed(count, 1) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string format_size(double size) {
  const std::string sign = size < 0 ? "-" : "";
  size = std::abs(size);
  if (size < 1000) return sign + format_fixed(size, 0) + " B";
  std::string_view prefixes = "kMGTP";
  while (size >= 999'950 && prefixes.size() > 1) {
    size /= 1000;
    prefixes.remove_prefix(1);
  }
  return sign + format_fixed(size / 1000, 1) + " " + prefixes.front() + "B";
}

std::string format_growth(double size) { return (size > 0 ? "+" : "") + format_size(size); }

std::uint64_t parse_size(std::string_view text) {
  const std::string folded = fold_case(text);
  std::string_view rest = folded;
  const auto skip_spaces = [&] {
    while (!rest.empty() && is_json_space(rest.front())) rest.remove_prefix(1);
  };
  skip_spaces();
  const std::string_view whole = take_digits(rest);
  const bool has_point = take_letter(rest, '.');
  const std::string_view decimals = take_digits(rest);
  skip_spaces();
  std::uint64_t unit = 1;
  if (const std::size_t power =
          rest.empty() ? std::string_view::npos : std::string_view("kmgt").find(rest.front());
      power != std::string_view::npos) {
    rest.remove_prefix(1);
    const std::uint64_t step = take_letter(rest, 'i') ? 1024 : 1000;
    for (std::size_t i = 0; i <= power; ++i) unit *= step;
  }
  take_letter(rest, 'b');
  skip_spaces();
  if (whole.empty() || has_point == decimals.empty() || !rest.empty()) {
    throw UsageError("expected a size such as 500, 1.5MB or 64KiB, not " + json_quoted(text));
  }

  // In whole numbers, since a double would make 4.35 kB one byte short.
  std::uint64_t size = 0;
  for (auto digit = decimals.rbegin(); digit != decimals.rend(); ++digit) {
    size = (size + static_cast<std::uint64_t>(*digit - '0') * unit) / 10;
  }
  constexpr std::uint64_t kLargest = std::numeric_limits<std::int64_t>::max();
  std::uint64_t units = 0;
  if (std::from_chars(whole.data(), whole.data() + whole.size(), units).ec != std::errc{} ||
      units > (kLargest - size) / unit) {
    throw UsageError("the size " + json_quoted(text) + " is too large");
  }
  return units * unit + size;
}

std::string format_ms(double time) { return format_number(time, 2) + " ms"; }

std::string format_share(double part, double whole) {
  return whole == 0 ? "-" : format_fixed(100 * part / whole, 0) + "%";
}

std::string format_distance(Distance distance) {
  return distance < 0 || distance >= kSystemDistance ? "-" : std::to_string(distance);
}

std::string format_source(const std::optional<Location>& location, std::string_view script_name) {
  if (!location) return "";
  std::string script(script_name.substr(script_name.find_last_of("/\\") + 1));
  if (script.empty()) script = "script " + std::to_string(location->script_id);
  return script + ":" + std::to_string(location->line + 1ULL) + ":" +
         std::to_string(location->column + 1ULL);
}

std::string format_source(const CallFrame& frame) {
  if (frame.line == 0) return "";
  return format_source(Location{frame.script_id, frame.line - 1, std::max(frame.column, 1U) - 1},
                       frame.script_name);
}

}  // namespace heapsnap::report

// Figures as people read and type them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "heapsnap/call_tree.hpp"
#include "heapsnap/graph.hpp"
#include "heapsnap/summary.hpp"

namespace heapsnap::report {

/// Such as "-1,234.50".
std::string format_number(double value, int decimals = 0);
/// As format_number(), without zeros at the end of the decimals.
std::string format_trimmed(double value, int most_decimals);
/// Such as "1 node" and "2.5 nodes".
std::string counted(double count, std::string_view noun);

/// Bytes in DevTools' decimal units, such as "1.5 MB".
std::string format_size(double size);
/// As format_size(), with a plus sign for growth.
std::string format_growth(double size);
/// Bytes, from text such as "500", "1.5MB" or "64 KiB". Throws UsageError.
std::uint64_t parse_size(std::string_view text);

std::string format_ms(double time);
std::string format_share(double part, double whole);
/// A dash for what is unreachable or held by the system alone, as in DevTools.
std::string format_distance(Distance distance);

/// A place as an editor counts it, from 1, with only the last part of the script's name. Empty if
/// there is none.
std::string format_source(const std::optional<Location>& location, std::string_view script_name);
std::string format_source(const CallFrame& frame);

template <class Items, class Format>
std::string joined(const Items& items, std::string_view separator, const Format& format) {
  std::string text;
  std::string_view before;
  for (const auto& item : items) {
    text.append(before).append(format(item));
    before = separator;
  }
  return text;
}

template <class Items>
std::string joined(const Items& items, std::string_view separator) {
  return joined(items, separator, [](std::string_view item) { return item; });
}

}  // namespace heapsnap::report

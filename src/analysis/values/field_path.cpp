#include "analysis/values/field_path.hpp"

#include <algorithm>

#include "base/js_strings.hpp"
#include "heapsnap/error.hpp"

namespace heapsnap {

std::vector<std::string> parse_field_path(std::string_view path) {
  const auto refuse = [&](const char* cause) {
    return UsageError("the field " + json_quoted(path) + " " + cause +
                      R"(; write it as in a.b, a[0] or a["b.c"])");
  };
  std::vector<std::string> names;
  std::string_view rest = path;
  do {
    if (rest.starts_with('[')) {
      const bool is_quoted = rest.starts_with("[\"") || rest.starts_with("['");
      const std::string closing = is_quoted ? std::string{rest[1], ']'} : "]";
      const std::size_t end = rest.find(closing, closing.size());
      if (end == std::string_view::npos) throw refuse("has an open bracket");
      names.emplace_back(rest.substr(closing.size(), end - closing.size()));
      rest.remove_prefix(end + closing.size());
    } else {
      if (rest.starts_with('.')) rest.remove_prefix(1);
      const std::size_t end = std::min(rest.find_first_of(".["), rest.size());
      if (end == 0) throw refuse("has an empty name");
      names.emplace_back(rest.substr(0, end));
      rest.remove_prefix(end);
    }
  } while (!rest.empty());
  return names;
}

}  // namespace heapsnap

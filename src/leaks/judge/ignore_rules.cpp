#include "leaks/judge/ignore_rules.hpp"

#include <cstddef>
#include <sstream>
#include <string>
#include <vector>

#include "io/text_file.hpp"
#include "sources/js/tokens.hpp"

namespace heapsnap::leaks {
namespace {

bool splits_word(std::string_view text, std::size_t at) {
  return at > 0 && at < text.size() && js::is_word_byte(text[at - 1]) && js::is_word_byte(text[at]);
}

// A private field starts with `#` too, so at the start of a rule only a lone one is a comment.
std::string rule_in(const std::string& line) {
  std::istringstream words(line);
  std::string rule;
  for (std::string word; words >> word && word != "#";) {
    if (word.starts_with('#') && !rule.empty() && !rule.ends_with("->")) break;
    rule += (rule.empty() ? "" : " ") + word;
  }
  constexpr std::size_t kFingerprintLength = 12;
  const std::size_t end = rule.find_first_not_of("0123456789abcdef");
  return end == kFingerprintLength && rule[end] == '#' ? rule.substr(0, end) : rule;
}

}  // namespace

bool has_words(std::string_view text, std::string_view pattern) {
  std::size_t from = 0;
  for (bool is_first = true;; is_first = false) {
    const std::size_t star = pattern.find('*');
    const bool is_last = star == std::string_view::npos;
    const std::string_view piece = pattern.substr(0, star);
    std::size_t at = text.find(piece, from);
    while (at != std::string_view::npos && ((is_first && splits_word(text, at)) ||
                                            (is_last && splits_word(text, at + piece.size())))) {
      at = text.find(piece, at + 1);
    }
    if (at == std::string_view::npos || is_last) return at != std::string_view::npos;
    from = at + piece.size();
    pattern.remove_prefix(star + 1);
  }
}

bool is_ignored_by(std::string_view rule, const Leak& leak) {
  return !rule.empty() && (rule == leak.fingerprint || has_words(leak.class_name, rule) ||
                           has_words(leak.path.text, rule) || has_words(leak.path.full_text, rule));
}

}  // namespace heapsnap::leaks

std::vector<std::string> heapsnap::read_ignore_file(const std::filesystem::path& file) {
  std::vector<std::string> rules;
  std::istringstream lines(read_text_file(file));
  for (std::string line; std::getline(lines, line);) rules.push_back(leaks::rule_in(line));
  std::erase(rules, "");
  return rules;
}

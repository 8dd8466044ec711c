#include "leaks/ignore_rules.hpp"

#include <cstddef>

#include "base/text.hpp"

namespace heapsnap::leaks {
namespace {

bool is_word_character(char c) {
  const auto lower = static_cast<char>(c | 0x20);
  return is_digit(c) || (lower >= 'a' && lower <= 'z') || c == '_' || c == '$' ||
         static_cast<unsigned char>(c) >= 0x80;
}

bool splits_word(std::string_view text, std::size_t at) {
  return at > 0 && at < text.size() && is_word_character(text[at - 1]) &&
         is_word_character(text[at]);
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

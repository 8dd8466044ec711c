#include "base/utf8.hpp"

#include <iterator>

#include <boost/locale/utf.hpp>

namespace heapsnap {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

template <class Function>
std::string map_code_points(std::string_view text, const Function& function) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) append_code_point(result, function(take_code_point(text)));
  return result;
}

}  // namespace

void append_code_point(std::string& text, char32_t code) {
  boost::locale::utf::utf_traits<char>::encode(code, std::back_inserter(text));
}

// Boost's decoder refuses lone surrogates, and counts broken sequences otherwise than browsers do.
char32_t take_code_point(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  if (lead < 0xC2 || lead > 0xF4) return kReplacement;
  const int continuations = 1 + static_cast<int>(lead >= 0xE0) + static_cast<int>(lead >= 0xF0);
  // The second byte's range rules out overlong forms and what lies beyond Unicode.
  unsigned lowest = 0x80;
  if (lead == 0xE0) lowest = 0xA0;
  if (lead == 0xF0) lowest = 0x90;
  unsigned highest = lead == 0xF4 ? 0x8F : 0xBF;
  char32_t code = lead & (0x3FU >> continuations);
  for (int i = 0; i < continuations; ++i, lowest = 0x80, highest = 0xBF) {
    const unsigned next = text.empty() ? 0 : static_cast<unsigned char>(text.front());
    if (next < lowest || next > highest) return kReplacement;
    code = code << 6 | (next & 0x3F);
    text.remove_prefix(1);
  }
  return code;
}

bool is_ascii(std::string_view text) {
  unsigned bits = 0;
  for (const char c : text) bits |= static_cast<unsigned char>(c);
  return bits < 0x80;
}

std::string valid_utf8(std::string_view bytes) {
  if (is_ascii(bytes)) return std::string(bytes);
  return map_code_points(bytes,
                         [](char32_t code) { return is_surrogate(code) ? kReplacement : code; });
}

std::string exact_text(std::string_view bytes) {
  return map_code_points(bytes, [](char32_t code) { return code; });
}

}  // namespace heapsnap

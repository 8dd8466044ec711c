// UTF-16, which a redirect in Windows PowerShell writes, as UTF-8. Lone surrogates are kept.
#include <string>
#include <utility>

#include "base/text.hpp"
#include "io/wrappers.hpp"

namespace heapsnap {
namespace {

class Utf16Source : public Source {
 public:
  Utf16Source(ByteReader input, bool is_big_endian)
      : input_(std::move(input)), high_byte_(is_big_endian ? 0 : 1) {}

  std::size_t read(std::span<char> buffer) override {
    if (position_ == text_.size()) decode_some();
    const std::size_t count = text_.copy(buffer.data(), buffer.size(), position_);
    position_ += count;
    return count;
  }

 private:
  void decode_some() {
    text_.clear();
    position_ = 0;
    const std::string_view bytes = input_.peek(4);
    if (bytes.size() == 1) {
      throw SourceError(InputError::Kind::truncated, "the file is cut off within a character");
    }
    const auto unit_at = [&](std::size_t at) -> char32_t {
      return static_cast<char32_t>(static_cast<unsigned char>(bytes[at + high_byte_]) << 8 |
                                   static_cast<unsigned char>(bytes[at + 1 - high_byte_]));
    };
    std::size_t at = 0;
    for (; at + 2 <= bytes.size(); at += 2) {
      char32_t code = unit_at(at);
      if (is_high_surrogate(code)) {
        const bool has_next = at + 4 <= bytes.size();
        if (!has_next && at != 0) break;  // Its other half may come with the next bytes.
        if (has_next && is_low_surrogate(unit_at(at + 2))) {
          at += 2;
          code = join_surrogates(code, unit_at(at));
        }
      }
      append_code_point(text_, code);
    }
    input_.skip(at);
  }

  ByteReader input_;
  std::size_t high_byte_;
  std::string text_;
  std::size_t position_ = 0;
};

}  // namespace

std::unique_ptr<Source> utf16_little_endian_source(ByteReader input) {
  return std::make_unique<Utf16Source>(std::move(input), false);
}

std::unique_ptr<Source> utf16_big_endian_source(ByteReader input) {
  return std::make_unique<Utf16Source>(std::move(input), true);
}

}  // namespace heapsnap

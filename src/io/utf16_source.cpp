// UTF-16, which a redirect in Windows PowerShell writes, as UTF-8. Lone surrogates are kept.
#include <string>
#include <utility>

#include <boost/endian/arithmetic.hpp>
#include <boost/locale/utf.hpp>

#include "base/utf8.hpp"
#include "io/wrappers.hpp"

namespace heapsnap {
namespace {

namespace utf = boost::locale::utf;

template <class Unit>
class Utf16Source : public Source {
 public:
  explicit Utf16Source(ByteReader input) : input_(std::move(input)) {}

  std::size_t read(std::span<char> buffer) override {
    if (position_ == text_.size()) decode_some();
    const std::size_t count = text_.copy(buffer.data(), buffer.size(), position_);
    position_ += count;
    return count;
  }

  std::optional<std::uint64_t> stored_offset() const override {
    return input_.is_unpacking() ? std::optional(input_.stored_offset()) : std::nullopt;
  }

 private:
  void decode_some() {
    text_.clear();
    position_ = 0;
    const std::string_view bytes = input_.peek(4);
    if (bytes.size() == 1) {
      throw SourceError(InputError::Kind::truncated, "the file is cut off within a character");
    }
    const auto* const first = reinterpret_cast<const Unit*>(bytes.data());
    const std::size_t count = bytes.size() / sizeof(Unit);
    const Unit* const last = first + count;
    const Unit* next = first;
    while (next != last) {
      const Unit* end = next;
      utf::code_point code = utf::utf_traits<char16_t>::decode(end, last);
      if (code == utf::incomplete && next != first) break;  // Its other half may come later.
      if (code == utf::incomplete || code == utf::illegal) {
        code = *next;
        end = next + 1;
      }
      append_code_point(text_, code);
      next = end;
    }
    input_.skip(static_cast<std::size_t>(next - first) * sizeof(Unit));
  }

  ByteReader input_;
  std::string text_;
  std::size_t position_ = 0;
};

}  // namespace

std::unique_ptr<Source> utf16_little_endian_source(ByteReader input) {
  return std::make_unique<Utf16Source<boost::endian::little_uint16_t>>(std::move(input));
}

std::unique_ptr<Source> utf16_big_endian_source(ByteReader input) {
  return std::make_unique<Utf16Source<boost::endian::big_uint16_t>>(std::move(input));
}

}  // namespace heapsnap

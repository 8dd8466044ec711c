#include <utility>

#include "io/deflate_source.hpp"

namespace heapsnap {
namespace {

// One gzip or zlib stream after another.
class DeflateMembers : public DeflateSource {
 public:
  DeflateMembers(ByteReader input, std::string_view name, int window_bits)
      : DeflateSource(std::move(input), name, window_bits) {}

 private:
  std::optional<std::size_t> unpack(std::span<char> buffer) override {
    if (stream_has_ended()) {
      if (!more_follows()) return std::nullopt;
      start_stream();
    }
    return inflate_some(buffer);
  }
};

}  // namespace

std::unique_ptr<Source> gzip_source(ByteReader input) {
  return std::make_unique<DeflateMembers>(std::move(input), "gzip stream", MAX_WBITS + 16);
}

std::unique_ptr<Source> zlib_source(ByteReader input) {
  return std::make_unique<DeflateMembers>(std::move(input), "zlib stream", MAX_WBITS);
}

}  // namespace heapsnap

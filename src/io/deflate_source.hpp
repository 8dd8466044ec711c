// The one kind of compression that gzip, zlib and ZIP each put a frame around.
#pragma once

#include <new>
#include <utility>

#define ZLIB_CONST
#include <zlib.h>

#include "io/wrappers.hpp"

namespace heapsnap {

class DeflateSource : public Decompressor {
 public:
  ~DeflateSource() override { inflateEnd(&stream_); }

 protected:
  // zlib takes the kind of frame from `window_bits`.
  DeflateSource(ByteReader input, std::string_view name, int window_bits)
      : Decompressor(std::move(input), name) {
    if (inflateInit2(&stream_, window_bits) != Z_OK) throw std::bad_alloc();
  }

  bool stream_has_ended() const { return has_ended_; }

  void start_stream() {
    inflateReset(&stream_);
    has_ended_ = false;
  }

  std::size_t inflate_some(std::span<char> buffer) {
    const std::string_view bytes = input().peek();
    stream_.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream_.avail_in = static_cast<uInt>(bytes.size());
    stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream_.avail_out = static_cast<uInt>(buffer.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    input().skip(bytes.size() - stream_.avail_in);
    has_ended_ = status == Z_STREAM_END;
    if (status == Z_OK || has_ended_) return buffer.size() - stream_.avail_out;
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status == Z_BUF_ERROR) fail_cut_off();
    fail_damaged(stream_.msg != nullptr ? stream_.msg : "bad data");
  }

 private:
  z_stream stream_{};
  bool has_ended_ = false;
};

}  // namespace heapsnap

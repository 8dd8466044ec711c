#include "io/gzip_writer.hpp"

#include <new>
#include <string>

#define ZLIB_CONST
#include <zlib.h>

namespace heapsnap {
namespace {

constexpr std::size_t kDeflateStepBytes = std::size_t{256} << 10;

}  // namespace

GzipWriter::GzipWriter(AtomicFile& file) : file_(file), stream_(std::make_unique<z_stream>()) {
  constexpr int kGzipFrame = MAX_WBITS + 16;
  if (deflateInit2(stream_.get(), Z_DEFAULT_COMPRESSION, Z_DEFLATED, kGzipFrame, MAX_MEM_LEVEL,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
}

GzipWriter::~GzipWriter() { deflateEnd(stream_.get()); }

void GzipWriter::write(std::string_view bytes) {
  for (std::size_t start = 0; start < bytes.size(); start += kDeflateStepBytes) {
    deflate_all(bytes.substr(start, kDeflateStepBytes), Z_NO_FLUSH);
  }
}

void GzipWriter::finish() { deflate_all({}, Z_FINISH); }

void GzipWriter::deflate_all(std::string_view bytes, int flush) {
  std::string packed(kDeflateStepBytes, '\0');
  stream_->next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream_->avail_in = static_cast<uInt>(bytes.size());
  do {
    stream_->next_out = reinterpret_cast<Bytef*>(packed.data());
    stream_->avail_out = static_cast<uInt>(packed.size());
    deflate(stream_.get(), flush);
    file_.write({packed.data(), packed.size() - stream_->avail_out});
  } while (stream_->avail_out == 0);
}

}  // namespace heapsnap

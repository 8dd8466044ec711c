#pragma once

#include <memory>
#include <string_view>

#include "io/atomic_file.hpp"

struct z_stream_s;

namespace heapsnap {

/// Compresses into a file, which must outlive it. The same bytes always give the same file.
class GzipWriter {
 public:
  explicit GzipWriter(AtomicFile& file);
  GzipWriter(const GzipWriter&) = delete;
  GzipWriter& operator=(const GzipWriter&) = delete;
  ~GzipWriter();

  void write(std::string_view bytes);
  void finish();

 private:
  void deflate_all(std::string_view bytes, int flush);

  AtomicFile& file_;
  std::unique_ptr<z_stream_s> stream_;
};

}  // namespace heapsnap

// Reads a flat JSON array of integers as records of a fixed width, in chunks, on all cores.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "formats/json/number_kernel.hpp"
#include "io/byte_reader.hpp"

namespace heapsnap {

/// Some whole records. A *position* counts numbers from the start of the chunk.
struct RecordChunk {
  std::uint64_t first_record;  ///< within the whole array
  std::size_t record_count;
  std::span<const std::uint32_t> values;
  std::span<const WideNumber> wide;
  std::string_view text;
  std::uint64_t text_offset;
  const ByteReader& reader;

  /// A number in full, be it wide or not.
  std::int64_t value(std::size_t position) const;
  /// As value(), but refuses what is negative or above `largest`. `what` names the field.
  std::uint64_t checked(std::size_t position, std::uint64_t largest, std::string_view what) const;
  /// Where a number starts in the file.
  std::uint64_t offset_of(std::size_t position) const;
  [[noreturn]] void fail(std::size_t position, std::string cause) const;
};

class RecordSink {
 public:
  RecordSink() = default;
  RecordSink(const RecordSink&) = delete;
  RecordSink& operator=(const RecordSink&) = delete;
  virtual ~RecordSink() = default;

  /// Makes room for this many records. No write() runs meanwhile.
  virtual void resize(std::size_t record_count) = 0;
  /// Called on several threads at once and in any order, unless the layout says otherwise.
  virtual void write(const RecordChunk& chunk) = 0;
};

struct RecordLayout {
  std::size_t width;
  std::uint64_t most_records;          ///< more is refused
  std::uint64_t expected_records = 0;  ///< a hint, which may be wildly wrong
  bool in_order = false;               ///< chunks are written one at a time, first to last
  std::size_t chunk_bytes = std::size_t{128} << 10;
  const NumberKernel* kernel = &number_kernels().front();
};

/// Reads the array that `reader` is at, and leaves `sink` with exactly its number of records. If
/// the array is cut off, that is the number before the cut.
void read_records(ByteReader& reader, const RecordLayout& layout, RecordSink& sink);

}  // namespace heapsnap

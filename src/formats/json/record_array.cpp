#include "formats/json/record_array.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <thread>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "formats/json/json_scanner.hpp"

namespace heapsnap {
namespace {

// The threads take turns to read, so beyond this many they would only queue.
constexpr unsigned kMostParsers = 8;
constexpr std::size_t kLongestRecord = std::size_t{16} << 20;

// One thread's share of the array, between the padding that the kernels need.
struct ChunkBuffer {
  std::vector<char> padded_text;
  std::vector<std::uint32_t> values;
  std::vector<WideNumber> wide;
  std::string_view text;
  std::uint64_t text_offset = 0;
  std::uint64_t first_record = 0;
  std::size_t number_count = 0;
};

// A turn at the reader is usually shorter than falling asleep and being woken. But on a silent
// pipe it has no end, and the thread that waits may be the one that hears of a cancellation.
std::unique_lock<std::mutex> wait_for_turn(std::mutex& mutex, Task& task) {
  for (int attempt = 0; !mutex.try_lock(); attempt = std::min(attempt + 1, 2000)) {
    if (attempt < 200) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(std::chrono::microseconds(attempt / 2));
      task.poll();
    }
  }
  return {mutex, std::adopt_lock};
}

// Each thread in turn takes the next chunk from the reader, counts its commas and cuts it at the
// end of a record. That tells it where its records belong, so the rest needs no coordination.
class RecordArrayReader {
 public:
  RecordArrayReader(ByteReader& reader, const RecordLayout& layout, RecordSink& sink)
      : reader_(reader), layout_(layout), sink_(sink) {}

  void read() {
    json::expect(reader_, '[');
    if (!json::accept(reader_, ']')) {
      // A number takes two bytes or more, which bounds what a header can make us reserve.
      const std::uint64_t possible = reader_.remaining().value_or(0) / (2 * layout_.width);
      resize(std::min({layout_.expected_records, possible, layout_.most_records}));
      ChunkBuffer first;
      parse_next(first);  // A small array is not worth a thread.
      if (!finished_) parse_rest();
    }
    sink_.resize(std::min(record_count_, capacity_));
    if (first_error_) throw InputError(*first_error_);
  }

 private:
  void parse_rest() {
    Task& task = reader_.task();
    task.for_each(layout_.in_order ? 1 : std::min(task.threads(), kMostParsers), [&](std::size_t) {
      ChunkBuffer buffer;
      while (!finished_) parse_next(buffer);
    });
  }

  void parse_next(ChunkBuffer& buffer) {
    try {
      if (take_chunk(buffer)) parse_chunk(buffer);
    } catch (const InputError& error) {
      // Earlier chunks are all in other hands by now, so the earliest fault is sure to be found.
      finished_ = true;
      const std::lock_guard lock(error_mutex_);
      if (!first_error_ || error.offset() < first_error_->offset()) first_error_ = error;
    } catch (...) {
      finished_ = true;
      throw;
    }
  }

  bool take_chunk(ChunkBuffer& buffer) {
    const std::unique_lock turn = wait_for_turn(reader_mutex_, reader_.task());
    // Stays set if reading fails, so that the next thread does not carry on from a broken place.
    if (std::exchange(reader_is_spent_, true)) return false;
    buffer.text_offset = reader_.offset();
    buffer.first_record = record_count_;
    std::size_t size = layout_.chunk_bytes;
    while (!read_text(buffer, size)) {
      size *= 2;
      if (size > kLongestRecord) reader_.fail(InputError::Kind::malformed, "expected integers");
    }
    record_count_ += buffer.number_count / layout_.width;
    if (record_count_ > layout_.most_records) {
      reader_.fail(InputError::Kind::limit,
                   "there are over " + std::to_string(layout_.most_records) + " records");
    }
    if (record_count_ > capacity_) resize(std::min(2 * record_count_, layout_.most_records));
    reader_is_spent_ = finished_;
    return true;
  }

  // Reads the whole records among the next `size` bytes. False if there is not even one.
  bool read_text(ChunkBuffer& buffer, std::size_t size) {
    buffer.padded_text.resize(size + 2 * kKernelPadding, ' ');
    char* const start = buffer.padded_text.data() + kKernelPadding;
    const std::string_view bytes(start, reader_.read({start, size}));
    std::size_t length = bytes.find(']');
    if (length != std::string_view::npos) {
      start[length++] = ',';
      buffer.number_count = layout_.kernel->count_commas(bytes.substr(0, length));
      finished_ = true;
    } else {
      const std::size_t commas = layout_.kernel->count_commas(bytes);
      buffer.number_count = commas - commas % layout_.width;
      if (buffer.number_count == 0) {
        if (bytes.size() < size) reader_.fail_truncated();
        reader_.unread(bytes);
        return false;
      }
      for (std::size_t i = buffer.number_count; i <= commas; ++i)
        length = bytes.rfind(',', length - 1);
      ++length;
    }
    reader_.unread(bytes.substr(length));
    std::fill_n(start + length, kKernelPadding, ' ');
    buffer.text = {start, length};
    return true;
  }

  void parse_chunk(ChunkBuffer& buffer) {
    buffer.values.resize(std::max(buffer.values.size(), buffer.number_count + kKernelPadding));
    if (const std::optional<NumberSyntaxError> error =
            parse_numbers(*layout_.kernel, buffer.text, buffer.values.data(), buffer.wide)) {
      reader_.fail_at(buffer.text_offset + error->offset, InputError::Kind::malformed,
                      std::string(error->cause));
    }
    if (const std::size_t left_over = buffer.number_count % layout_.width; left_over != 0) {
      reader_.fail_at(buffer.text_offset + buffer.text.size() - 1, InputError::Kind::malformed,
                      "the last record has " + std::to_string(left_over) + " of its " +
                          std::to_string(layout_.width) + " fields");
    }
    const std::shared_lock no_resize(sink_mutex_);
    sink_.write({buffer.first_record, buffer.number_count / layout_.width,
                 std::span(buffer.values).first(buffer.number_count), buffer.wide, buffer.text,
                 buffer.text_offset, reader_});
  }

  void resize(std::uint64_t capacity) {
    const std::lock_guard no_writes(sink_mutex_);
    sink_.resize(capacity);
    capacity_ = capacity;
  }

  ByteReader& reader_;
  const RecordLayout& layout_;
  RecordSink& sink_;
  std::shared_mutex sink_mutex_;
  std::atomic<bool> finished_ = false;

  std::mutex reader_mutex_;
  bool reader_is_spent_ = false;
  std::uint64_t record_count_ = 0;
  std::uint64_t capacity_ = 0;

  std::mutex error_mutex_;
  std::optional<InputError> first_error_;
};

}  // namespace

std::int64_t RecordChunk::value(std::size_t position) const {
  const auto found = std::ranges::lower_bound(wide, position, {}, &WideNumber::position);
  return found != wide.end() && found->position == position ? found->value : values[position];
}

std::uint64_t RecordChunk::checked(std::size_t position, std::uint64_t largest,
                                   std::string_view what) const {
  const std::int64_t number = value(position);
  if (number < 0 || static_cast<std::uint64_t>(number) > largest) {
    fail(position, std::string(what) + " " + std::to_string(number) + " is out of range");
  }
  return static_cast<std::uint64_t>(number);
}

std::uint64_t RecordChunk::offset_of(std::size_t position) const {
  // From the end, where the highest indexes tend to be, and in strides while far away.
  constexpr std::size_t kStride = 512;
  std::size_t end = text.size();
  std::size_t commas = values.size();
  for (; commas - position > kStride; end -= kStride) {
    commas -= number_kernels().front().count_commas(text.substr(end - kStride, kStride));
  }
  for (; end > 0 && (commas > position || text[end - 1] != ','); --end) {
    if (text[end - 1] == ',') --commas;
  }
  while (is_json_space(text[end])) ++end;
  return text_offset + end;
}

void RecordChunk::fail(std::size_t position, std::string cause) const {
  reader.fail_at(offset_of(position), InputError::Kind::malformed, std::move(cause));
}

void read_records(ByteReader& reader, const RecordLayout& layout, RecordSink& sink) {
  RecordArrayReader(reader, layout, sink).read();
}

}  // namespace heapsnap

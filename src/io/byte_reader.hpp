#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/task.hpp"
#include "heapsnap/error.hpp"
#include "io/source.hpp"

namespace heapsnap {

/// A buffered source that knows its place, so that every error can name it.
class ByteReader {
 public:
  /// `offset` is where the source starts within the file.
  ByteReader(std::unique_ptr<Source> source, std::string file, Task& task,
             std::uint64_t offset = 0);

  Task& task() const { return *task_; }
  const std::string& file() const { return file_; }
  const std::string& section() const { return section_; }
  void set_section(std::string section) { section_ = std::move(section); }
  /// The offset of the next byte.
  std::uint64_t offset() const { return end_offset_ - (end_ - position_); }
  /// How many bytes are left, where that is known.
  std::optional<std::uint64_t> remaining() const;
  /// As offset(), but in the file as it is stored, before any decompression.
  std::uint64_t stored_offset() const { return source_->stored_offset().value_or(offset()); }
  bool is_unpacking() const { return source_->stored_offset().has_value(); }
  /// Whether the source failed in a way that casts doubt on what it gave before, as a wrong
  /// checksum does.
  bool is_corrupt() const { return is_corrupt_; }

  /// The bytes ahead, without consuming them: at least `count` unless the source ends first.
  /// The view lasts until the next peek(), read() or unread().
  std::string_view peek(std::size_t count = 1) {
    if (end_ - position_ < count) refill(count);
    return {buffer_.data() + position_, end_ - position_};
  }
  /// Consumes bytes that peek() has shown.
  void skip(std::size_t count) { position_ += count; }

  /// Fills `buffer` unless the source ends first, with no copy in between.
  std::size_t read(std::span<char> buffer);
  /// Passes over `count` bytes, or all that are left, and returns how many that was.
  std::uint64_t discard(std::uint64_t count);
  /// Takes back the last bytes that were read.
  void unread(std::string_view bytes);

  [[noreturn]] void fail(InputError::Kind kind, std::string cause) const;
  [[noreturn]] void fail_at(std::uint64_t offset, InputError::Kind kind, std::string cause) const;
  /// Reports that the source has ended too early.
  [[noreturn]] void fail_truncated() const;

 private:
  void refill(std::size_t count);
  std::size_t pull(std::span<char> buffer, bool has_bytes);

  std::unique_ptr<Source> source_;
  std::string file_;
  std::string section_;
  Task* task_;
  std::vector<char> buffer_;
  std::size_t position_ = 0;
  std::size_t end_ = 0;
  std::uint64_t start_offset_;
  std::uint64_t end_offset_;
  std::string cut_cause_;
  bool is_corrupt_ = false;
};

}  // namespace heapsnap

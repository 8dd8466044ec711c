// Streams of bytes. Files are read into small reused buffers, never mapped: a mapped file that
// shrinks kills the process, and this way pipes and compressed files take the same path.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/system.hpp"
#include "base/task.hpp"
#include "heapsnap/error.hpp"

namespace heapsnap {

/// A source's failure. Whoever reads the source knows the place, and makes it an InputError.
class SourceError : public Error {
 public:
  SourceError(InputError::Kind kind, const std::string& cause) : Error(cause), kind_(kind) {}
  InputError::Kind kind() const { return kind_; }

 private:
  InputError::Kind kind_;
};

class Source {
 public:
  Source() = default;
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  /// Fills some of `buffer`, and returns how much: 0 only at the end. Throws SourceError.
  virtual std::size_t read(std::span<char> buffer) = 0;
  /// How many bytes there are in all, where that is known beforehand.
  virtual std::optional<std::uint64_t> size() const { return std::nullopt; }
  /// Passes over bytes that are known to be there, if that can be done without reading them.
  virtual bool skip(std::uint64_t /*count*/) { return false; }
  /// For a source that unpacks another: how many bytes of the file itself it has used.
  virtual std::optional<std::uint64_t> stored_offset() const { return std::nullopt; }
};

/// A path as UTF-8, for messages.
std::string path_text(const std::filesystem::path& path);

/// Throws InputError if the file cannot be opened.
system::File open_input(const std::filesystem::path& path);

/// Reads a file or pipe from its start, and reports the progress to `task`.
std::unique_ptr<Source> file_source(system::File file, Task& task);

/// Reads bytes that must outlive the source.
std::unique_ptr<Source> memory_source(std::string_view bytes);

}  // namespace heapsnap

// Every system call that the library makes. A port to another platform rewrites only this layer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

namespace heapsnap::system {

/// The cores that this process may run on.
unsigned available_cores();
std::int64_t process_id();

/// Zeroed pages, huge ones where the system has them. These throw std::bad_alloc.
void* map_pages(std::size_t size);
void* remap_pages(void* pages, std::size_t old_size, std::size_t new_size);
void unmap_pages(void* pages, std::size_t size);

/// An open file. Its methods throw std::system_error.
class File {
 public:
  static File open_to_read(const std::filesystem::path& path);
  /// Fails if the path exists.
  static File create(const std::filesystem::path& path);
  /// For a pipe or a device. Waits until a named pipe has a reader.
  static File open_to_write(const std::filesystem::path& path);
  /// The file that this process has open, if `path` names one as /dev/fd/1 does. It shares that
  /// one's position, and may be a socket.
  static std::optional<File> share(const std::filesystem::path& path);

  File(File&& other) noexcept;
  File& operator=(File&&) = delete;
  ~File();

  /// Known for a regular file only.
  std::optional<std::uint64_t> size() const { return size_; }

  /// Returns 0 at the end, and nothing if a pipe stayed silent for a moment, so that the caller
  /// can look for a cancellation.
  std::optional<std::size_t> read(std::span<char> buffer) const;
  /// Fills `buffer` unless the file ends first. For regular files; safe from several threads.
  std::size_t read_at(std::uint64_t offset, std::span<char> buffer) const;
  /// Moves the place of the next read() forwards. For regular files.
  void skip(std::uint64_t count) const;
  void write(std::string_view bytes) const;
  /// Waits until what was written is on the disk.
  void sync() const;

 private:
  explicit File(int descriptor);

  int descriptor_;
  std::optional<std::uint64_t> size_;
};

}  // namespace heapsnap::system

// The outer layer of an index: tagged, checksummed sections. docs/index-format.md defines it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/system.hpp"
#include "heapsnap/column.hpp"
#include "io/byte_reader.hpp"

namespace heapsnap {

inline constexpr std::string_view kIndexMagic = "\x89HSNAP\r\n";
inline constexpr std::uint32_t kIndexVersion = 1;

struct IndexSection {
  std::string_view tag;
  std::uint32_t item_size;
  std::string_view bytes;
};

/// Writes the file whole or not at all. Throws OutputError.
void write_index_container(const std::filesystem::path& path,
                           std::span<const IndexSection> sections, Task& task);

/// An open index, every byte of which was checked. Its methods are safe from any thread.
class IndexContainer {
 public:
  struct Entry {
    std::uint64_t offset;
    std::uint64_t size;
    std::uint32_t item_size;
    std::size_t first_checksum;
  };

  IndexContainer(system::File file, std::string name, Task& task);
  explicit IndexContainer(ByteReader& reader);

  bool has(const std::string& tag) const { return entries_.contains(tag); }
  /// Throws InputError if there is no such section.
  const Entry& entry(const std::string& tag) const;
  /// Fills `bytes`, which has the section's size. Checks it again: the file may have changed.
  void read(const std::string& tag, char* bytes, Task& task) const;
  [[noreturn]] void fail(const std::string& tag, std::string cause) const;

 private:
  void open(Task& task);
  std::uint64_t read_table(std::uint32_t section_count);
  void read_block(const std::string& tag, std::size_t block, char* bytes) const;
  void read_exactly(std::uint64_t offset, std::span<char> bytes, const std::string& tag = {}) const;

  std::string name_;
  std::optional<system::File> file_;
  Array<char> bytes_;  // in place of a file
  std::uint64_t size_ = 0;
  std::map<std::string, Entry> entries_;
  std::vector<std::uint32_t> checksums_;
};

}  // namespace heapsnap

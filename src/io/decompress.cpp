#include "io/decompress.hpp"

#include <array>
#include <limits>
#include <utility>

#include "base/limits.hpp"
#include "io/wrappers.hpp"

namespace heapsnap {
namespace {

using Unwrap = std::unique_ptr<Source> (*)(ByteReader);

Unwrap decompressor_for(std::string_view start) {
  constexpr std::array<std::pair<std::string_view, Unwrap>, 7> kMagicNumbers{{
      {"\x1f\x8b", gzip_source},
      {"\x78\x01", zlib_source},
      {"\x78\x5e", zlib_source},
      {"\x78\x9c", zlib_source},
      {"\x78\xda", zlib_source},
      {"\x28\xb5\x2f\xfd", zstd_source},
      {"PK\x03\x04", zip_source},
  }};
  for (const auto& [magic, unwrap] : kMagicNumbers) {
    if (start.starts_with(magic)) return unwrap;
  }
  const bool is_skippable_zstd_frame =
      start.size() >= 4 && (start[0] & 0xF0) == 0x50 && start.substr(1, 3) == "\x2a\x4d\x18";
  return is_skippable_zstd_frame ? zstd_source : nullptr;
}

// Without a byte order mark, UTF-16 shows in the zero half of JSON's first character.
Unwrap decoder_for(std::string_view start) {
  if (start.size() < 2) return nullptr;
  const auto opens_json = [](char c) { return c == '{' || c == '['; };
  if (start.starts_with("\xff\xfe") || (opens_json(start[0]) && start[1] == 0)) {
    return utf16_little_endian_source;
  }
  if (start.starts_with("\xfe\xff") || (start[0] == 0 && opens_json(start[1]))) {
    return utf16_big_endian_source;
  }
  return nullptr;
}

ByteReader unwrapped(ByteReader reader, Unwrap unwrap) {
  std::string file = reader.file();
  Task& task = reader.task();
  return {unwrap(std::move(reader)), std::move(file), task};
}

}  // namespace

ByteReader file_reader(const std::filesystem::path& path, Task& task) {
  return {file_source(open_input(path), task), path_text(path), task};
}

ByteReader decompressed(ByteReader reader) {
  for (int depth = 1; const Unwrap unwrap = decompressor_for(reader.peek(4)); ++depth) {
    if (depth > kMaxWrappers) {
      reader.fail(InputError::Kind::limit,
                  "the file is compressed over " + std::to_string(kMaxWrappers) + " times");
    }
    reader = unwrapped(std::move(reader), unwrap);
  }
  if (const Unwrap unwrap = decoder_for(reader.peek(2))) {
    reader = unwrapped(std::move(reader), unwrap);
  }
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  while (reader.peek(3).starts_with(kByteOrderMark)) reader.skip(kByteOrderMark.size());
  return reader;
}

void check_compression(ByteReader& reader) {
  if (reader.is_unpacking() && !reader.is_corrupt()) {
    reader.discard(std::numeric_limits<std::uint64_t>::max());
  }
}

}  // namespace heapsnap

// From a path to its plain bytes.
#pragma once

#include <filesystem>

#include "io/byte_reader.hpp"

namespace heapsnap {

/// A reader of a file's or pipe's bytes as they are stored. Throws InputError.
ByteReader file_reader(const std::filesystem::path& path, Task& task);

/// A reader of the plain bytes. It unpacks gzip, zlib, zstd and ZIP, turns UTF-16 into UTF-8 and
/// passes over a byte order mark. Where there is nothing to do, it is `reader` itself.
ByteReader decompressed(ByteReader reader);

/// Text that makes no sense may come from damaged compression, which only the checksum at its end
/// shows. If `reader` unpacks anything, this reads on to there, and throws what it finds.
void check_compression(ByteReader& reader);

}  // namespace heapsnap

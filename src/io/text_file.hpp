#pragma once

#include <filesystem>
#include <string>

namespace heapsnap {

/// A small file that a person wrote, as valid UTF-8 with "\n" for each line end. It may have been
/// saved in UTF-16 or with a byte order mark, and may be a pipe. Throws InputError.
std::string read_text_file(const std::filesystem::path& path);

}  // namespace heapsnap

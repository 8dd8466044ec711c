// Finding and reading the files that a recording names. A recording is not trusted, so only regular
// files of a bounded size are read, and nothing is ever fetched.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/task.hpp"

namespace heapsnap {

/// docs/limits.md states these for users.
inline constexpr std::uint64_t kMaxScriptBytes = std::uint64_t{64} << 20;
inline constexpr std::uint64_t kMaxSourceMapBytes = std::uint64_t{512} << 20;

bool is_readable_file(const std::filesystem::path& path, std::uint64_t max_bytes);

/// As UTF-8 without a byte order mark. Nothing unless it is a regular file within the limit.
std::optional<std::string> read_source_file(const std::filesystem::path& path,
                                            std::uint64_t max_bytes = kMaxScriptBytes);

/// Whether a path, with its links followed, leads to a file that is named as source code is.
bool is_source_file(const std::filesystem::path& path);

std::string_view base_name(std::string_view path);

/// Folders that the user says hold sources.
class SourceFolders {
 public:
  /// Throws InputError for one that is no folder.
  SourceFolders(std::vector<std::filesystem::path> folders, Task& task);

  /// The files with the base name of `path`, at any depth. Those that end most like it are first.
  std::vector<std::filesystem::path> find(std::string_view path);
  /// Whether find() could have given this file.
  bool contains(const std::filesystem::path& file) const;

 private:
  void list_files();

  std::vector<std::filesystem::path> folders_;
  Task& task_;
  std::optional<std::multimap<std::string, std::string, std::less<>>> files_;  // by base name
};

}  // namespace heapsnap

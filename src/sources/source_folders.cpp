#include "sources/source_folders.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "base/system.hpp"
#include "base/utf8.hpp"
#include "engines/script_urls.hpp"
#include "heapsnap/error.hpp"
#include "io/source.hpp"

namespace heapsnap {

namespace fs = std::filesystem;

// The size also keeps out the system's endless files, which claim to be regular and empty.
bool is_readable_file(const fs::path& path, std::uint64_t max_bytes) {
  std::error_code error;
  const std::uint64_t size = fs::file_size(path, error);
  return !error && size != 0 && size <= max_bytes &&
         path_text(path).find('\0') == std::string::npos;
}

std::optional<std::string> read_source_file(const fs::path& path, std::uint64_t max_bytes) {
  if (!is_readable_file(path, max_bytes)) return std::nullopt;
  try {
    const system::File file = system::File::open_to_read(path);
    std::string text(std::min(file.size().value_or(0), max_bytes), '\0');
    text.resize(file.read_at(0, text));
    constexpr std::string_view kByteOrderMark = "\uFEFF";
    if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
    return is_ascii(text) ? text : valid_utf8(text);
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

bool is_source_file(const fs::path& path) {
  std::error_code ignored;
  return is_source_name(path_text(fs::canonical(path, ignored)));
}

std::string_view base_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

SourceFolders::SourceFolders(std::vector<fs::path> folders, Task& task)
    : folders_(std::move(folders)), task_(task) {
  for (const fs::path& folder : folders_) {
    std::error_code error;
    if (fs::is_directory(folder, error)) continue;
    throw InputError(InputError::Kind::unreadable, {path_text(folder)},
                     "cannot look for sources: " + (error ? error.message() : "it is no folder"));
  }
}

void SourceFolders::list_files() {
  files_.emplace();
  for (const fs::path& folder : folders_) {
    std::error_code error;
    for (fs::recursive_directory_iterator entry(
             folder, fs::directory_options::skip_permission_denied, error);
         !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
      task_.poll();
      if (entry->path().filename() == ".git") entry.disable_recursion_pending();
      files_->emplace(path_text(entry->path().filename()), path_text(entry->path()));
    }
  }
}

bool SourceFolders::contains(const fs::path& file) const {
  return std::ranges::any_of(folders_, [&](const fs::path& folder) {
    return path_text(file).starts_with(path_text(folder / ""));
  });
}

std::vector<fs::path> SourceFolders::find(std::string_view path) {
  // Thousands of files are called index.js, and so are thousands of scripts.
  constexpr std::size_t kMostFiles = 16;
  if (!files_) list_files();
  std::vector<std::pair<std::ptrdiff_t, std::string_view>> ranked;
  for (auto [entry, end] = files_->equal_range(base_name(path)); entry != end; ++entry) {
    const std::string& file = entry->second;
    const auto differs = std::mismatch(file.rbegin(), file.rend(), path.rbegin(), path.rend());
    ranked.emplace_back(file.rbegin() - differs.first, file);
  }
  const auto end = ranked.begin() + std::min<std::ptrdiff_t>(std::ssize(ranked), kMostFiles);
  std::ranges::partial_sort(ranked, end);
  std::vector<fs::path> files;
  for (auto entry = ranked.begin(); entry != end; ++entry) files.emplace_back(entry->second);
  return files;
}

}  // namespace heapsnap

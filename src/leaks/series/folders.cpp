#include "leaks/series/folders.hpp"

#include <algorithm>
#include <cstddef>
#include <system_error>
#include <utility>

#include <boost/algorithm/string/predicate.hpp>

#include "base/text.hpp"
#include "heapsnap/error.hpp"

namespace heapsnap::leaks {
namespace {

using FilePath = std::filesystem::path;

bool has_extension(const FilePath& file, const char* extension) {
  return boost::algorithm::iequals(file.extension().string(), extension);
}

FilePath unpacked_name(const FilePath& file) {
  const bool is_packed =
      has_extension(file, ".gz") || has_extension(file, ".zst") || has_extension(file, ".zip");
  return is_packed ? file.stem() : file.filename();
}

// Pads each run of digits, so that names sort by their numbers.
std::string by_numbers(const std::string& name) {
  constexpr std::size_t kWidth = 30;
  std::string key;
  std::size_t digits = 0;
  for (const char letter : name + '\0') {
    if (!is_digit(letter) && digits != 0) {
      key.insert(key.size() - digits, kWidth - std::min(digits, kWidth), '0');
    }
    digits = is_digit(letter) ? digits + 1 : 0;
    key += letter;
  }
  return key;
}

std::string stem_of(const FilePath& file) { return unpacked_name(file).stem().string(); }

// "heap" for both "heap" and "heap (1)", which is how a browser names its downloads.
std::string letters_of(const FilePath& file) {
  std::string letters = stem_of(file);
  std::erase_if(letters, [](char c) { return is_digit(c) || c == ' ' || c == '(' || c == ')'; });
  return letters;
}

std::vector<FilePath> visible_entries(const FilePath& folder) {
  std::vector<FilePath> entries;
  std::error_code error;
  for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end;
       at.increment(error)) {
    if (!at->path().filename().string().starts_with('.')) entries.push_back(at->path());
  }
  if (error) throw InputError(InputError::Kind::unreadable, {folder.string()}, error.message());
  std::ranges::sort(entries, {}, [](const FilePath& entry) {
    return std::pair(by_numbers(stem_of(entry)), by_numbers(entry.filename().string()));
  });
  return entries;
}

FolderListing list_snapshots(const FilePath& folder) {
  std::error_code ignored;
  std::vector<FilePath> files = visible_entries(folder);
  std::erase_if(files, [&](const FilePath& file) {
    return !has_extension(unpacked_name(file), ".heapsnapshot") || is_directory(file, ignored);
  });
  const bool is_numbered = std::ranges::all_of(
      files, [&](const FilePath& file) { return letters_of(file) == letters_of(files.front()); });
  if (!is_numbered) {
    std::ranges::stable_sort(files, {},
                             [&](const FilePath& file) { return last_write_time(file, ignored); });
  }
  return {folder.filename().string(), {files.begin(), files.end()}, is_numbered};
}

}  // namespace

std::vector<FolderListing> list_series(const std::filesystem::path& folder) {
  if (FolderListing own = list_snapshots(folder); !own.files.empty()) {
    own.name.clear();
    return {std::move(own)};
  }
  std::vector<FolderListing> all;
  for (const FilePath& entry : visible_entries(folder)) {
    if (std::error_code ignored; !is_directory(entry, ignored)) continue;
    if (FolderListing one = list_snapshots(entry); !one.files.empty())
      all.push_back(std::move(one));
  }
  if (all.empty())
    throw UsageError(
        folder.string() +
        ": there are no snapshots in this folder; name the files if they are not *.heapsnapshot");
  return all;
}

}  // namespace heapsnap::leaks

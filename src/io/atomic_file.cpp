#include "io/atomic_file.hpp"

#include <random>
#include <string>
#include <system_error>
#include <utility>

#include "io/source.hpp"

namespace heapsnap {

template <class Action>
void AtomicFile::attempt(const Action& action) const {
  try {
    action();
  } catch (const std::system_error& error) {
    throw OutputError(path_text(path_) + ": cannot write: " + error.code().message());
  }
}

AtomicFile::AtomicFile(std::filesystem::path path) : path_(std::move(path)), target_(path_) {
  attempt([&] { file_.emplace(open()); });
}

system::File AtomicFile::open() {
  namespace fs = std::filesystem;
  if (path_text(path_).find('\0') != std::string::npos) {
    throw std::system_error(std::make_error_code(std::errc::invalid_argument));
  }
  const fs::file_status status = fs::status(path_);  // This refuses a circle of links.
  // canonical() would fail where the last link leads to a file that is yet to be made.
  while (true) {
    if (std::optional<system::File> file = system::File::share(target_)) return std::move(*file);
    if (!fs::is_symlink(target_)) break;
    target_ = target_.parent_path() / fs::read_symlink(target_);
  }
  if (fs::exists(status) && !fs::is_regular_file(status)) return system::File::open_to_write(path_);

  temporary_ =
      target_.parent_path() / (".heapsnap-" + std::to_string(std::random_device()()) + ".part");
  system::File file = system::File::create(temporary_);
  std::error_code ignored;  // Not every file system has permissions.
  if (fs::exists(status)) fs::permissions(temporary_, status.permissions(), ignored);
  return file;
}

void AtomicFile::discard() noexcept {
  file_.reset();
  std::error_code ignored;
  if (!temporary_.empty()) std::filesystem::remove(temporary_, ignored);
}

void AtomicFile::write(std::string_view bytes) {
  attempt([&] { file_->write(bytes); });
}

void AtomicFile::commit() {
  attempt([&] {
    if (!temporary_.empty()) file_->sync();
    file_.reset();
    if (!temporary_.empty()) std::filesystem::rename(temporary_, target_);
  });
}

}  // namespace heapsnap

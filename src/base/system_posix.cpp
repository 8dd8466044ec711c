#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <new>
#include <string>
#include <system_error>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/system.hpp"

namespace heapsnap::system {
namespace {

[[maybe_unused]] constexpr std::size_t kHugePageSize = std::size_t{2} << 20;
constexpr int kPipePatienceMs = 50;

[[noreturn]] void throw_errno() { throw std::system_error(errno, std::generic_category()); }

[[maybe_unused]] std::size_t whole_pages(std::size_t size) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  return (size + page - 1) / page * page;
}

}  // namespace

unsigned available_cores() {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) {
    return static_cast<unsigned>(CPU_COUNT(&cores));
  }
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

std::int64_t process_id() { return getpid(); }

#ifdef __EMSCRIPTEN__
// WebAssembly's memory is one block, with no pages to map.
void* map_pages(std::size_t size) { return remap_pages(nullptr, 0, size); }

void* remap_pages(void* pages, std::size_t old_size, std::size_t new_size) {
  auto* moved = static_cast<char*>(std::realloc(pages, new_size));
  if (moved == nullptr) throw std::bad_alloc();
  if (new_size > old_size) std::memset(moved + old_size, 0, new_size - old_size);
  return moved;
}

void unmap_pages(void* pages, std::size_t /*size*/) { std::free(pages); }
#else
void* map_pages(std::size_t size) {
  // Huge pages need an aligned start. The end is not rounded up, which would waste memory.
  size = whole_pages(size);
  void* mapping = mmap(nullptr, size + kHugePageSize, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  const std::size_t lead = -reinterpret_cast<std::uintptr_t>(mapping) % kHugePageSize;
  char* pages = static_cast<char*>(mapping) + lead;
  if (lead != 0) munmap(mapping, lead);
  munmap(pages + size, kHugePageSize - lead);
#ifdef MADV_HUGEPAGE
  madvise(pages, size, MADV_HUGEPAGE);
#endif
  return pages;
}

void* remap_pages(void* pages, std::size_t old_size, std::size_t new_size) {
  if (new_size < old_size) {
    // What stays of the last page must read as zeros if the block grows again.
    const std::size_t kept = whole_pages(new_size);
    std::memset(static_cast<char*>(pages) + new_size, 0, kept - new_size);
    if (kept < old_size) munmap(static_cast<char*>(pages) + kept, old_size - kept);
    return pages;
  }
#ifdef __linux__
  void* moved = mremap(pages, old_size, new_size, MREMAP_MAYMOVE);
  if (moved == MAP_FAILED) throw std::bad_alloc();
#else
  void* moved = std::memcpy(map_pages(new_size), pages, old_size);
  unmap_pages(pages, old_size);
#endif
  return moved;
}

void unmap_pages(void* pages, std::size_t size) { munmap(pages, size); }
#endif

File File::open_to_read(const std::filesystem::path& path) {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer, deaf to cancellation.
  return File(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
}

File File::create(const std::filesystem::path& path) {
  return File(open(path.c_str(), O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, 0666));
}

File File::open_to_write(const std::filesystem::path& path) {
  return File(open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY));
}

std::optional<File> File::share(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::equivalent(path.parent_path(), "/dev/fd", ignored)) return std::nullopt;
  const std::string name = path.filename().string();
  int descriptor = -1;
  std::from_chars(name.data(), name.data() + name.size(), descriptor);
  return File(fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
}

File::File(int descriptor) : descriptor_(descriptor) {
  if (descriptor < 0) throw_errno();
  struct stat status{};
  if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
    size_ = static_cast<std::uint64_t>(status.st_size);
  }
}

File::File(File&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)), size_(other.size_) {}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::optional<std::size_t> File::read(std::span<char> buffer) const {
  pollfd request{descriptor_, POLLIN, 0};
  if (!size_ && poll(&request, 1, kPipePatienceMs) <= 0) return std::nullopt;
  const ssize_t count = ::read(descriptor_, buffer.data(), buffer.size());
  if (count >= 0) return static_cast<std::size_t>(count);
  if (errno != EINTR && errno != EAGAIN) throw_errno();
  return std::nullopt;
}

std::size_t File::read_at(std::uint64_t offset, std::span<char> buffer) const {
  std::size_t done = 0;
  while (done < buffer.size()) {
    const ssize_t count = pread(descriptor_, buffer.data() + done, buffer.size() - done,
                                static_cast<off_t>(offset + done));
    if (count == 0) break;
    if (count < 0 && errno != EINTR) throw_errno();
    if (count > 0) done += static_cast<std::size_t>(count);
  }
  return done;
}

void File::skip(std::uint64_t count) const {
  if (lseek(descriptor_, static_cast<off_t>(count), SEEK_CUR) < 0) throw_errno();
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno == EAGAIN) {  // Whoever shares the pipe has made it non-blocking.
      pollfd request{descriptor_, POLLOUT, 0};
      poll(&request, 1, -1);
    } else if (errno != EINTR) {
      throw_errno();
    }
  }
}

void File::sync() const {
  if (fsync(descriptor_) != 0) throw_errno();
}

}  // namespace heapsnap::system

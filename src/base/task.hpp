// One call into the library: its threads, its progress and its cancellation.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <thread>

#include "heapsnap/options.hpp"

namespace heapsnap {

class Task {
 public:
  static constexpr std::chrono::milliseconds kReportInterval{50};

  /// The options must outlive the task. Its owner is the thread that makes it.
  explicit Task(const Options& options) : options_(options) {}
  explicit Task(Options&&) = delete;
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;
  ~Task();

  const Options& options() const { return options_; }
  unsigned threads() const;

  /// Names the work in progress. `phase` is a string literal.
  void begin(const char* phase, std::uint64_t total = 0);
  void advance(std::uint64_t amount) { done_.fetch_add(amount, std::memory_order_relaxed); }

  /// Throws Cancelled once the caller has asked to stop. On the owner, also reports progress.
  void poll();
  /// As poll(), but cheap enough for every step of a loop over nodes.
  void poll(std::size_t step) {
    if (step % (std::size_t{1} << 16) == 0) [[unlikely]]
      poll();
  }

  /// Runs job(0) to job(count - 1) on this thread and any that are or become spare. Waits for all
  /// that were started, then rethrows the failure of the lowest number. May be nested.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& job);
  /// Likewise, as `job(number, worker)`. Jobs that run at the same time get different workers, from
  /// 0 to `workers` - 1, so that each can have its own scratch space.
  void for_each(std::size_t count, std::size_t workers,
                const std::function<void(std::size_t, std::size_t)>& job);
  /// As for_each(). This thread takes the first job, so that should be the longest.
  void together(std::initializer_list<std::function<void()>> jobs);

 private:
  bool take_spare_thread();

  const Options& options_;
  const std::thread::id owner_ = std::this_thread::get_id();
  std::chrono::steady_clock::time_point next_report_;
  std::atomic<unsigned> extra_threads_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::atomic<const char*> phase_ = "working";
  std::atomic<std::uint64_t> done_ = 0;
  std::atomic<std::uint64_t> total_ = 0;
};

}  // namespace heapsnap

#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>

#include "base/task.hpp"

namespace heapsnap {

/// A value that is computed at first use, once, safely from any thread. If the computation throws,
/// the next use tries again.
template <class T>
class Lazy {
 public:
  bool ready() const { return ready_.load(std::memory_order_acquire); }
  /// Only once ready.
  const T& value() const { return *value_; }

  template <class Compute>
  const T& get(Task& task, const Compute& compute) const {
    if (!ready() && claim(task)) {
      try {
        value_.emplace(compute());
      } catch (...) {
        release();
        throw;
      }
      ready_.store(true, std::memory_order_release);
      release();
    }
    return *value_;
  }

 private:
  // Waits for any other thread's attempt, staying open to cancellation. True if it is our turn.
  bool claim(Task& task) const {
    while (true) {
      std::unique_lock lock(mutex_);
      if (released_.wait_for(lock, Task::kReportInterval, [&] { return !claimed_; })) {
        claimed_ = !ready();
        return claimed_;
      }
      lock.unlock();
      task.poll();
    }
  }

  void release() const {
    const std::lock_guard lock(mutex_);
    claimed_ = false;
    released_.notify_all();
  }

  mutable std::mutex mutex_;
  mutable std::condition_variable released_;
  mutable bool claimed_ = false;
  mutable std::atomic<bool> ready_ = false;
  mutable std::optional<T> value_;
};

}  // namespace heapsnap

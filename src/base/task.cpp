#include "base/task.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <limits>
#include <mutex>
#include <system_error>
#include <vector>

#include "base/system.hpp"
#include "heapsnap/error.hpp"

namespace heapsnap {
namespace {

// The failure to report: a real one rather than a cancellation, and then the earliest job's.
class FirstFailure {
 public:
  template <class Function>
  void run(std::size_t rank, const Function& function) {
    try {
      function();
    } catch (const Cancelled&) {
      keep(kLast);
    } catch (...) {
      keep(rank);
    }
  }

  bool happened() const { return happened_; }

  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  static constexpr std::size_t kLast = std::numeric_limits<std::size_t>::max();

  void keep(std::size_t rank) {
    const std::lock_guard lock(mutex_);
    if (!failure_ || rank < rank_) {
      failure_ = std::current_exception();
      rank_ = rank;
    }
    happened_ = true;
  }

  std::mutex mutex_;
  std::exception_ptr failure_;
  std::size_t rank_ = kLast;
  std::atomic<bool> happened_ = false;
};

}  // namespace

Task::~Task() {
  if (next_report_ == std::chrono::steady_clock::time_point{}) return;
  try {
    options_.on_progress({phase_.load(), done_, total_, true});
  } catch (...) {  // NOLINT(bugprone-empty-catch): there is nothing left to cancel
  }
}

unsigned Task::threads() const {
  return options_.threads != 0 ? options_.threads : system::available_cores();
}

void Task::begin(const char* phase, std::uint64_t total) {
  phase_ = phase;
  done_ = 0;
  total_ = total;
}

void Task::poll() {
  if (cancelled_.load(std::memory_order_relaxed)) throw Cancelled();
  if (!options_.on_progress || std::this_thread::get_id() != owner_) return;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_report_) return;
  next_report_ = now + kReportInterval;
  try {
    if (!options_.on_progress({phase_.load(), done_, total_})) throw Cancelled();
  } catch (...) {
    cancelled_ = true;
    throw;
  }
}

bool Task::take_spare_thread() {
  if (++extra_threads_ < threads()) return true;
  --extra_threads_;
  return false;
}

void Task::for_each(std::size_t count, const std::function<void(std::size_t)>& job) {
  for_each(count, threads(), [&](std::size_t number, std::size_t) { job(number); });
}

void Task::for_each(std::size_t count, std::size_t workers,
                    const std::function<void(std::size_t, std::size_t)>& job) {
  FirstFailure failure;
  std::atomic<std::size_t> next = 0;
  const auto take_jobs = [&](std::size_t worker, const auto& before_each) {
    while (!failure.happened()) {
      const std::size_t number = next++;
      if (number >= count) return;
      before_each();
      failure.run(number, [&] { job(number, worker); });
    }
  };

  std::mutex mutex;
  std::condition_variable helper_finished;
  std::size_t finished = 0;
  std::vector<std::thread> helpers;
  const auto help = [&](std::size_t worker) {
    take_jobs(worker, [] {});
    --extra_threads_;
    const std::lock_guard lock(mutex);
    ++finished;
    helper_finished.notify_one();
  };
  const auto start_helpers = [&] {
    for (std::size_t wanted = count - std::min<std::size_t>(next, count);
         wanted != 0 && helpers.size() + 1 < workers && take_spare_thread(); --wanted) {
      try {
        helpers.emplace_back(help, helpers.size() + 1);
      } catch (const std::exception&) {
        // The system has no thread to give; those we have can do the work.
        --extra_threads_;
        workers = 0;
      }
    }
  };

  take_jobs(0, start_helpers);
  const auto all_finished = [&] {
    std::unique_lock lock(mutex);
    return helper_finished.wait_for(lock, kReportInterval,
                                    [&] { return finished == helpers.size(); });
  };
  while (!all_finished()) failure.run(count, [&] { poll(); });
  for (std::thread& helper : helpers) helper.join();
  failure.rethrow();
}

void Task::together(std::initializer_list<std::function<void()>> jobs) {
  for_each(jobs.size(), [&](std::size_t number) { jobs.begin()[number](); });
}

}  // namespace heapsnap

// The readers pull their bytes, so they run on a thread that waits for the caller to push. Where no
// thread is allowed, the bytes wait for finish() instead.
#include "heapsnap/parser.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>
#include <tuple>
#include <utility>

#include "api/loaded.hpp"
#include "heapsnap/error.hpp"

namespace heapsnap {

class Parser::State {
 public:
  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  virtual ~State() = default;

  virtual void feed(std::string_view bytes) = 0;
  virtual Snapshot finish() = 0;
  /// Whether its thread stayed behind in a fork(). Then it cannot even be destroyed.
  virtual bool is_orphaned() const { return false; }

  class Deferred;
  class Threaded;
};

class Parser::State::Deferred : public State {
 public:
  Deferred(Options options, std::string name)
      : options_(std::move(options)), name_(std::move(name)) {}

  void feed(std::string_view bytes) override {
    kept_->bytes.insert(kept_->bytes.end(), bytes.begin(), bytes.end());
  }

  Snapshot finish() override {
    Task task(options_);
    task.begin("reading");
    return read_any_heap({std::move(kept_), name_, task});
  }

 private:
  // Gives its memory back as it is read.
  struct Kept : Source {
    std::size_t read(std::span<char> buffer) override {
      const auto end = bytes.begin() + std::min(std::ssize(bytes), std::ssize(buffer));
      const auto count = std::copy(bytes.begin(), end, buffer.data()) - buffer.data();
      bytes.erase(bytes.begin(), end);
      return static_cast<std::size_t>(count);
    }

    std::deque<char> bytes;
  };

  const Options options_;
  const std::string name_;
  std::unique_ptr<Kept> kept_ = std::make_unique<Kept>();
};

class Parser::State::Threaded : public State {
 public:
  Threaded(Options options, std::string name)
      : options_(std::move(options)), name_(std::move(name)) {
    try {
      worker_ = std::thread([this] { work(); });
    } catch (const std::system_error& error) {
      throw Error("cannot start a thread: " + error.code().message());
    }
  }
  ~Threaded() override { abandon(); }

  bool is_orphaned() const override { return system::process_id() != process_id_; }

  void feed(std::string_view bytes) override {
    if (failure_) std::rethrow_exception(failure_);
    // Changing threads costs more than copying a small piece.
    constexpr std::size_t kBatchBytes = std::size_t{256} << 10;
    if (!batch_.empty() || bytes.size() < kBatchBytes) {
      const std::string_view start = bytes.substr(0, kBatchBytes - batch_.size());
      batch_ += start;
      bytes.remove_prefix(start.size());
      if (batch_.size() < kBatchBytes) return;
    }
    Task task(options_);
    hand_over(batch_, task);
    batch_.clear();
    hand_over(bytes, task);
  }

  Snapshot finish() override {
    if (failure_) std::rethrow_exception(failure_);
    Task task(options_);
    hand_over(batch_, task);
    hand_over({}, task, true);
    return std::move(*snapshot_);
  }

 private:
  struct Flags {
    std::atomic<bool> is_reading = true;
    std::atomic<bool> is_abandoned = false;
  };

  class Pushed : public Source {
   public:
    explicit Pushed(Threaded& state) : state_(state) {}
    std::size_t read(std::span<char> buffer) override { return state_.take(buffer); }

   private:
    Threaded& state_;
  };

  void work() {
    // The caller's callback may run only on the caller's thread. But the snapshot keeps these
    // options, and its analyses do report to that callback.
    Options options = options_;
    options.on_progress = [flags = flags_,
                           report = options_.on_progress](const Progress& progress) {
      return flags->is_reading ? !flags->is_abandoned : !report || report(progress);
    };
    std::exception_ptr failure;
    try {
      Task task(options);
      snapshot_ = read_any_heap({std::make_unique<Pushed>(*this), name_, task});
    } catch (...) {
      failure = std::current_exception();
    }
    const std::lock_guard lock(mutex_);
    worker_failure_ = std::move(failure);
    flags_->is_reading = false;
    changed_.notify_all();
  }

  std::size_t take(std::span<char> buffer) {
    std::unique_lock lock(mutex_);
    if (offered_.empty() && !is_last_) {
      is_hungry_ = true;
      changed_.notify_all();
    }
    changed_.wait(lock, [&] { return !offered_.empty() || is_last_ || flags_->is_abandoned; });
    if (flags_->is_abandoned) throw Cancelled();
    const std::size_t count = offered_.copy(buffer.data(), buffer.size());
    offered_.remove_prefix(count);
    taken_bytes_ += count;
    return count;
  }

  // Returns once the reader has used the bytes and asks for more, or has ended.
  void hand_over(std::string_view bytes, Task& task, bool is_last = false) {
    if (bytes.empty() && !is_last) return;
    try {
      std::unique_lock lock(mutex_);
      offered_ = bytes;
      is_last_ = is_last;
      is_hungry_ = false;
      changed_.notify_all();
      while (!changed_.wait_for(lock, Task::kReportInterval,
                                [&] { return is_hungry_ || !flags_->is_reading; })) {
        lock.unlock();
        task.begin("reading");
        task.advance(taken_bytes_);
        task.poll();
        lock.lock();
      }
      if (worker_failure_) std::rethrow_exception(worker_failure_);
    } catch (...) {
      failure_ = std::current_exception();
      abandon();
      throw;
    }
  }

  void abandon() {
    {
      const std::lock_guard lock(mutex_);
      flags_->is_abandoned = true;
      changed_.notify_all();
    }
    if (worker_.joinable()) worker_.join();
  }

  const Options options_;
  const std::string name_;
  const std::int64_t process_id_ = system::process_id();
  std::string batch_;
  std::exception_ptr failure_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::string_view offered_;
  bool is_last_ = false;
  bool is_hungry_ = false;
  const std::shared_ptr<Flags> flags_ = std::make_shared<Flags>();
  std::atomic<std::uint64_t> taken_bytes_ = 0;
  std::exception_ptr worker_failure_;
  std::optional<Snapshot> snapshot_;
  std::thread worker_;
};

Parser::Parser(const Options& options, const std::string& name) {
  if (options.threads == 1) {
    state_ = std::make_unique<State::Deferred>(options, name);
  } else {
    state_ = std::make_unique<State::Threaded>(options, name);
  }
}

Parser::Parser(Parser&& other) noexcept = default;

Parser& Parser::operator=(Parser&& other) noexcept {
  Parser old(std::move(other));
  state_.swap(old.state_);
  return *this;
}

Parser::~Parser() {
  if (state_ && state_->is_orphaned()) std::ignore = state_.release();
}

Parser::State& Parser::state() const {
  if (!state_) throw UsageError("the parser has finished");
  if (state_->is_orphaned()) throw UsageError("a parser survives fork() only if it has one thread");
  return *state_;
}

void Parser::feed(std::string_view bytes) { state().feed(bytes); }

Snapshot Parser::finish() {
  state();
  return std::exchange(state_, nullptr)->finish();
}

}  // namespace heapsnap

#pragma once

#include <cstddef>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <type_traits>

namespace heapsnap::commands::explorer {

/// The results that were used last. Threads that want the same one wait for a single call.
class Recent {
 public:
  explicit Recent(std::size_t capacity) : capacity_(capacity) {}

  /// A key must always go with the same type. If `make` throws, the next call tries again.
  template <class Make, class Result = std::invoke_result_t<Make>>
  std::shared_ptr<const Result> get(const std::string& key, const Make& make) const {
    return std::static_pointer_cast<const Result>(
        get_any(key, [&] { return std::shared_ptr<const Result>(new Result(make())); }));
  }

  bool contains(const std::string& key) const;
  void set_capacity(std::size_t capacity);

 private:
  using Any = std::shared_ptr<const void>;
  struct Entry;

  Any get_any(const std::string& key, const std::function<Any()>& make) const;

  std::size_t capacity_;
  mutable std::mutex mutex_;
  mutable std::list<std::shared_ptr<Entry>> entries_;  // the last used first
};

}  // namespace heapsnap::commands::explorer

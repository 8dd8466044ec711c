#include "commands/explorer/recent.hpp"

#include <algorithm>

namespace heapsnap::commands::explorer {

struct Recent::Entry {
  std::string key;
  std::mutex making;
  Any result;
};

bool Recent::contains(const std::string& key) const {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(entries_, [&](const auto& entry) { return entry->key == key; });
}

void Recent::set_capacity(std::size_t capacity) {
  const std::lock_guard lock(mutex_);
  capacity_ = capacity;
}

Recent::Any Recent::get_any(const std::string& key, const std::function<Any()>& make) const {
  std::shared_ptr<Entry> entry;
  {
    const std::lock_guard lock(mutex_);
    const auto found =
        std::ranges::find_if(entries_, [&](const auto& each) { return each->key == key; });
    if (found != entries_.end()) {
      entries_.splice(entries_.begin(), entries_, found);
    } else {
      entries_.emplace_front(std::make_shared<Entry>())->key = key;
    }
    entry = entries_.front();
    if (entries_.size() > capacity_) entries_.resize(capacity_);
  }
  const std::lock_guard lock(entry->making);
  if (!entry->result) entry->result = make();
  return entry->result;
}

}  // namespace heapsnap::commands::explorer

#include "heapsnap/string_pool.hpp"

#include <algorithm>
#include <bit>

#include "base/text.hpp"

namespace heapsnap {

std::string_view StringPool::exact(StringIndex index) const {
  const auto found = with_surrogates_.find(index);
  return found != with_surrogates_.end() ? std::string_view(found->second) : (*this)[index];
}

StringIndex StringPool::add(std::string_view text) {
  if (is_ascii(text)) return add_valid(text);
  const std::string valid = valid_utf8(text);
  const StringIndex index = add_valid(valid);
  if (valid != text) {
    std::string with_surrogates = exact_text(text);
    if (with_surrogates != valid) with_surrogates_.emplace(index, std::move(with_surrogates));
  }
  return index;
}

StringIndex StringPool::add_valid(std::string_view text) {
  // Sizes that are powers of two stay aligned to huge pages as they grow.
  if (count_ + 2 > offsets_.size()) offsets_.resize(std::bit_ceil(count_ + 64));
  const std::uint64_t start = offsets_[count_];
  const std::uint64_t end = start + text.size();
  if (end > bytes_.size()) bytes_.resize(std::bit_ceil(end));
  std::copy(text.begin(), text.end(), bytes_.data() + start);
  offsets_.set(count_ + 1, end);
  return static_cast<StringIndex>(count_++);
}

void StringPool::shrink_to_fit() {
  offsets_.resize(count_ + 1);
  bytes_.resize(offsets_[count_]);
}

}  // namespace heapsnap

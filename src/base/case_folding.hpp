#pragma once

#include <string>
#include <string_view>

namespace heapsnap {

/// Text with the differences of letter case removed, in any locale.
std::string fold_case(std::string_view text);

/// Finds a piece of text in any letter case.
class CaselessSearch {
 public:
  explicit CaselessSearch(std::string_view needle);
  bool found_in(std::string_view text) const;

 private:
  std::string needle_;
};

}  // namespace heapsnap

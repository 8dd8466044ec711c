#include "base/case_folding.hpp"

// The one copy of Unicode's case tables that Boost has in headers alone.
#include <boost/spirit/home/support/char_encoding/unicode/query.hpp>

#include "base/utf8.hpp"

namespace heapsnap {

std::string fold_case(std::string_view text) {
  namespace ucd = boost::spirit::ucd;
  std::string folded;
  folded.reserve(text.size());
  while (!text.empty()) {
    // Going through upper case joins letters with two small forms, such as sigma.
    append_code_point(folded, ucd::to_lowercase(ucd::to_uppercase(take_code_point(text))));
  }
  return folded;
}

CaselessSearch::CaselessSearch(std::string_view needle) : needle_(fold_case(needle)) {}

bool CaselessSearch::found_in(std::string_view text) const {
  return needle_.empty() || fold_case(text).find(needle_) != std::string::npos;
}

}  // namespace heapsnap

#include "formats/source_map/data_url.hpp"

#include <boost/beast/core/detail/base64.hpp>

#include "engines/script_urls.hpp"

namespace heapsnap {

std::string data_url_content(std::string_view url) {
  namespace base64 = boost::beast::detail::base64;
  const std::size_t comma = url.find(',');
  std::string data = percent_decoded(url.substr(comma + 1));
  if (!url.substr(0, comma).ends_with(";base64")) return data;
  std::string content(data.size(), '\0');
  content.resize(base64::decode(content.data(), data.data(), data.size()).first);
  return content;
}

}  // namespace heapsnap

#include "io/text_file.hpp"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>

#include "base/utf8.hpp"
#include "io/decompress.hpp"

namespace heapsnap {

std::string read_text_file(const std::filesystem::path& path) {
  constexpr std::size_t kMostMegabytes = 16;
  const Options options;
  Task task(options);
  ByteReader reader = decompressed(file_reader(path, task));
  std::string text;
  for (std::string_view ahead = reader.peek(); !ahead.empty(); ahead = reader.peek()) {
    if (const std::size_t zero = ahead.find('\0'); zero != std::string_view::npos) {
      reader.fail_at(reader.offset() + zero, InputError::Kind::unrecognized,
                     "this is not text, or is UTF-16 without a byte order mark; save it as UTF-8");
    }
    text += ahead;
    reader.skip(ahead.size());
    if (text.size() > kMostMegabytes * 1'000'000) {
      reader.fail(InputError::Kind::limit, "the file is over " + std::to_string(kMostMegabytes) +
                                               " MB, which is the limit for such text");
    }
  }
  boost::algorithm::replace_all(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  return valid_utf8(text);
}

}  // namespace heapsnap

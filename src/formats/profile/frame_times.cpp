#include "formats/profile/frame_times.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/json/json_parser.hpp"
#include "formats/json/json_scanner.hpp"
#include "formats/profile/frame_layout.hpp"

namespace heapsnap {
namespace {

// Some programs put every cell in quotes.
std::string_view unquoted(std::string_view cell) {
  const bool is_quoted = cell.size() > 1 && cell.starts_with('"') && cell.ends_with('"');
  return is_quoted ? cell.substr(1, cell.size() - 2) : cell;
}

class FrameTimeReader {
 public:
  FrameTimeReader(ByteReader& reader, const FrameLayout& layout)
      : reader_(reader), layout_(layout) {}

  ProfileData read() && {
    std::optional<double> number = layout_.first_number;
    while (has_more()) {
      if (number) {
        if (peek_number() != (*number)++)
          fail("expected the next frame's number, but found " + quoted_word());
        pass_number();
      }
      const std::optional<double> time_ms = peek_number();
      if (!time_ms && !number && recording_.frames.empty()) {
        refuse_profile(reader_,
                       quoted_word() + " is not a number, and only one line may be a title");
      }
      if (!time_ms || !recording_.add_frame(*time_ms))
        fail("expected a frame time in milliseconds, but found " + quoted_word());
      if (recording_.frames.size() > kMaxFrameTimes) {
        reader_.fail(InputError::Kind::limit, "there are over " + with_commas(kMaxFrameTimes) +
                                                  " frame times, which is the limit");
      }
      pass_number();
    }
    return std::move(recording_);
  }

 private:
  // Passes over rows of empty cells.
  bool has_more() {
    while (!json::at_end(reader_)) {
      const std::string_view ahead = reader_.peek(64).substr(0, 64);
      const std::size_t end = std::min(ahead.size(), ahead.find_first_not_of(",;\" \t"));
      if (end < ahead.size() && ahead[end] != '\r' && ahead[end] != '\n') return ahead[0] != ']';
      reader_.skip(end);
    }
    return false;
  }

  std::optional<double> peek_number() {
    const std::string_view ahead = reader_.peek(64).substr(0, 64);
    word_size_ = std::min(ahead.size(), ahead.find_first_of(" \n\r\t,;]"));
    return parser_.parse_number(unquoted(ahead.substr(0, word_size_)));
  }

  std::string quoted_word() {
    return quoted_excerpt(reader_.peek(word_size_).substr(0, std::max<std::size_t>(word_size_, 1)));
  }

  void pass_number() {
    reader_.skip(word_size_);
    const std::string_view ahead = reader_.peek(2);
    if (layout_.has_one_column && ahead.size() > 1 && ahead[0] == ',' && is_digit(ahead[1])) {
      fail(kAmbiguousComma);
    }
    const std::string_view separators = layout_.first_number ? ",;" : ",";
    if (json::at_end(reader_) || separators.find(json::peek(reader_)) == std::string::npos) return;
    reader_.skip(1);
    json::at_end(reader_);
  }

  [[noreturn]] void fail(const std::string& cause) const {
    reader_.fail(InputError::Kind::malformed, cause);
  }

  ByteReader& reader_;
  FrameLayout layout_;
  json::Parser parser_;
  std::size_t word_size_ = 0;
  ProfileData recording_;
};

}  // namespace

ProfileData read_frame_times(ByteReader& reader) { return FrameTimeReader(reader, {}).read(); }

ProfileData read_frame_time_text(ByteReader& reader) {
  ProfileData recording = FrameTimeReader(reader, read_frame_layout(reader)).read();
  if (recording.frames.empty()) refuse_profile(reader, "it has no numbers");
  return recording;
}

}  // namespace heapsnap

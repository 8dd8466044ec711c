#include "formats/profile/frame_times.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/json/json_parser.hpp"
#include "formats/json/json_scanner.hpp"

namespace heapsnap {
namespace {

std::vector<std::string> words_of(std::string_view text, const char* separators) {
  std::vector<std::string> words;
  boost::algorithm::split(words, text, boost::algorithm::is_any_of(separators));
  std::erase(words, "");
  return words;
}

// Some programs put every cell in quotes.
std::string_view unquoted(std::string_view cell) {
  const bool is_quoted = cell.size() > 1 && cell.starts_with('"') && cell.ends_with('"');
  return is_quoted ? cell.substr(1, cell.size() - 2) : cell;
}

// Every word is such as "16,7" or "17", which could also be two frames or a row of a table.
bool may_have_decimal_commas(std::string_view text) {
  std::vector<std::string> words = words_of(text, " \t\r\n\"");
  bool has_comma = false;
  for (std::string& word : words) {
    if (word.ends_with(',')) word.pop_back();
    if (std::ranges::count(word, ',') > 1) return false;
    has_comma |= word.find(',') != std::string::npos;
  }
  return has_comma && words.size() > 1 &&
         text.find_first_not_of("0123456789, \t\r\n\"") == std::string_view::npos;
}

struct FrameRows {
  std::size_t column_count = 0;  // 0 unless all have the same
  std::vector<double> first_column;

  bool is_numbered() const {
    const auto skips = [](double a, double b) { return b != a + 1; };
    return column_count > 1 && first_column.size() > 1 &&
           (first_column[0] == 0 || first_column[0] == 1) &&
           std::ranges::adjacent_find(first_column, skips) == first_column.end();
  }
  // As times or indexes do. A list that was only wrapped hardly ever does so for long.
  bool keeps_rising() const {
    return column_count > 1 && first_column.size() > 3 &&
           std::ranges::adjacent_find(first_column, std::greater_equal{}) == first_column.end();
  }
};

FrameRows frame_rows_in(std::string_view text) {
  FrameRows rows;
  json::Parser parser;
  for (const std::string& line : words_of(text, "\r\n")) {
    const std::vector<std::string> cells = words_of(line, " \t,;");
    if (cells.empty()) continue;
    const std::optional<double> first = parser.parse_number(unquoted(cells[0]));
    if (!first || (rows.column_count != 0 && rows.column_count != cells.size())) return {};
    rows.column_count = cells.size();
    rows.first_column.push_back(*first);
  }
  return rows;
}

class FrameTimeReader {
 public:
  explicit FrameTimeReader(ByteReader& reader) : reader_(reader) {}

  /// `number` is that of the first frame, if each has one before it.
  ProfileData read(std::optional<double> number = std::nullopt) && {
    const std::string_view separators = number ? ",;" : ",";
    while (!json::at_end(reader_) && json::peek(reader_) != ']') {
      if (number) {
        if (look() != (*number)++) fail("expected the next frame's number");
        pass(separators);
      }
      const std::optional<double> time_ms = look();
      if (!time_ms && recording_.frames.empty()) {
        refuse_profile(reader_,
                       quoted_word() + " is not a number, and only one line may be a title");
      }
      if (!time_ms || !recording_.add_frame(*time_ms))
        fail("expected a frame time in milliseconds, but found " + quoted_word());
      if (recording_.frames.size() > kMaxFrameTimes) {
        reader_.fail(InputError::Kind::limit, "there are over " + with_commas(kMaxFrameTimes) +
                                                  " frame times, which is the limit");
      }
      pass(separators);
    }
    return std::move(recording_);
  }

 private:
  std::optional<double> look() {
    const std::string_view ahead = reader_.peek(64).substr(0, 64);
    word_size_ = std::min(ahead.size(), ahead.find_first_of(" \n\r\t,;]"));
    return parser_.parse_number(unquoted(ahead.substr(0, word_size_)));
  }

  std::string quoted_word() {
    const std::string_view word = reader_.peek(word_size_).substr(0, word_size_);
    const bool is_text = std::ranges::none_of(word, [](unsigned char c) { return c < ' '; });
    return is_text ? "'" + valid_utf8(word) + "'" : "binary data";
  }

  void pass(std::string_view separators) {
    reader_.skip(word_size_);
    if (json::at_end(reader_) || separators.find(json::peek(reader_)) == std::string::npos) return;
    reader_.skip(1);
    json::at_end(reader_);
  }

  [[noreturn]] void fail(const std::string& cause) const {
    reader_.fail(InputError::Kind::malformed, cause);
  }

  ByteReader& reader_;
  json::Parser parser_;
  std::size_t word_size_ = 0;
  ProfileData recording_;
};

// Passes a spreadsheet's title line, and says how many columns it names.
std::size_t pass_title(ByteReader& reader) {
  const std::string_view ahead = reader.peek(80).substr(0, 80);
  const std::size_t line_end = ahead.find_first_of("\r\n");
  if (line_end == std::string_view::npos) return 0;
  const char first = ahead[ahead.starts_with('"') ? 1 : 0];
  if (is_digit(first) || first == '-' || first == '.') return 0;
  const std::size_t count = words_of(ahead.substr(0, line_end), ",;\t").size();
  reader.skip(line_end);
  return count;
}

}  // namespace

ProfileData read_frame_times(ByteReader& reader) { return FrameTimeReader(reader).read(); }

ProfileData read_frame_time_text(ByteReader& reader) {
  const std::size_t titles = pass_title(reader);
  constexpr std::size_t kWindow = 4096;
  std::string_view start = reader.peek(kWindow).substr(0, kWindow);
  if (start.size() == kWindow) start = start.substr(0, start.find_last_of("\r\n"));

  const FrameRows rows = frame_rows_in(start);
  const bool is_ambiguous = titles < 2 && may_have_decimal_commas(start);
  if (rows.is_numbered() && rows.column_count == 2 && !(titles == 1 && is_ambiguous)) {
    return FrameTimeReader(reader).read(rows.first_column[0]);
  }
  if (is_ambiguous) {
    reader.fail(InputError::Kind::malformed,
                "a comma here may be a decimal comma, or may part two numbers; write one frame "
                "time a line, as 16.7");
  }
  if (titles > 1 && rows.column_count == 0) {
    refuse_profile(reader, "its first line has several columns");
  }
  if (titles > 1 || rows.is_numbered() || rows.keeps_rising()) {
    reader.fail(InputError::Kind::malformed,
                "this is a table of " + std::to_string(std::max(titles, rows.column_count)) +
                    " columns; keep only the column of frame times");
  }
  ProfileData recording = read_frame_times(reader);
  if (recording.frames.empty()) refuse_profile(reader, "it has no numbers");
  return recording;
}

}  // namespace heapsnap

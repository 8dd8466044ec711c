#include "formats/profile/frame_layout.hpp"

#include <algorithm>
#include <vector>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include "base/text.hpp"
#include "formats/json/json_parser.hpp"
#include "formats/profile/profile_data.hpp"

namespace heapsnap {
namespace {

std::vector<std::string> words_of(std::string_view text, const char* separators) {
  std::vector<std::string> words;
  boost::algorithm::split(words, text, boost::algorithm::is_any_of(separators));
  std::erase(words, "");
  return words;
}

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

// Every word is such as "16,7" or "17", which could also be two frames or a row of a table.
bool may_have_decimal_commas(std::string_view text) {
  std::vector<std::string> words = words_of(text, " \t\r\n\";");
  bool has_comma = false;
  for (std::string& word : words) {
    if (word.ends_with(',')) word.pop_back();
    if (std::ranges::count(word, ',') > 1) return false;
    has_comma |= word.find(',') != std::string::npos;
  }
  return has_comma && words.size() > 1 &&
         text.find_first_not_of("0123456789, \t\r\n\";") == std::string_view::npos;
}

struct NumberRows {
  NumberRows(std::string_view text, std::size_t titles) {
    json::Parser parser;
    for (const std::string& line : words_of(text, "\r\n")) {
      const std::vector<std::string> cells = words_of(line, " \t,;\"");
      if (cells.empty()) continue;
      ++(cells.size() == 1 ? single_count : wide_count);
      if (columns.empty()) width = std::max(cells.size(), titles);
      columns.resize(std::max(columns.size(), cells.size()));
      bool fits = cells.size() == width;
      for (std::size_t at = 0; at < cells.size(); ++at) {
        const std::optional<double> number = parser.parse_number(cells[at]);
        if (number) columns[at].push_back(*number);
        fits &= number.has_value();
      }
      if (!fits && odd_row.empty()) odd_row = line;
    }
  }

  std::vector<std::vector<double>> columns;
  std::size_t width = 0;  // of the title or the first row
  std::size_t single_count = 0;
  std::size_t wide_count = 0;
  std::string odd_row;  // the first with another width, or with more than numbers
};

bool counts_up(const std::vector<double>& column) {
  const auto skips = [](double a, double b) { return b != a + 1; };
  return column.size() > 1 && std::ranges::adjacent_find(column, skips) == column.end();
}

bool numbers_frames(const std::vector<double>& column) {
  return counts_up(column) && (column[0] == 0 || column[0] == 1);
}

// As times or indexes do. A list that was only wrapped hardly ever does so for long.
bool keeps_rising(const std::vector<double>& column) {
  if (numbers_frames(column) || (column.size() > 2 && counts_up(column))) return true;
  return column.size() > 3 &&
         std::ranges::adjacent_find(column, std::greater_equal{}) == column.end();
}

// Among many columns, one could rise by chance.
bool has_rising_column(const NumberRows& rows) {
  if (rows.columns.size() < 2) return false;
  return keeps_rising(rows.columns[0]) || (rows.width == 2 && keeps_rising(rows.columns[1]));
}

}  // namespace

FrameLayout read_frame_layout(ByteReader& reader) {
  const std::size_t titles = pass_title(reader);
  constexpr std::size_t kWindow = 4096;
  std::string_view start = reader.peek(kWindow).substr(0, kWindow);
  if (start.size() == kWindow) start = start.substr(0, start.find_last_of("\r\n"));

  const NumberRows rows(start, titles);
  const bool is_ambiguous = (titles < 2 || rows.width > titles) && may_have_decimal_commas(start);
  if (rows.width == 2 && rows.odd_row.empty() && numbers_frames(rows.columns[0]) &&
      !(titles == 1 && is_ambiguous)) {
    return {.first_number = rows.columns[0][0]};
  }
  if (is_ambiguous) reader.fail(InputError::Kind::malformed, kAmbiguousComma);
  const bool has_one_column = rows.single_count > std::max<std::size_t>(rows.wide_count, 1);
  const bool is_table = titles > 1 || (!has_one_column && has_rising_column(rows));
  if (!is_table) {
    return {.has_one_column = has_one_column};
  }
  if (rows.columns.empty()) refuse_profile(reader, "it has no numbers");
  const std::string table = "a table of " + std::to_string(rows.width) + " columns";
  if (!rows.odd_row.empty()) {
    refuse_profile(reader, "its row " + quoted_excerpt(rows.odd_row) + " does not fit " + table +
                               " of numbers");
  }
  reader.fail(InputError::Kind::malformed,
              "this is " + table + "; keep only the column of frame times");
}

std::string quoted_excerpt(std::string_view text) {
  const auto is_control = [](unsigned char c) { return c < ' ' && c != '\t'; };
  if (std::ranges::any_of(text, is_control)) return "binary data";
  return "'" + valid_utf8(text.substr(0, 64)) + "'";
}

}  // namespace heapsnap

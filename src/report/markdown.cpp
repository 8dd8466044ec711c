// A comment for a pull request: a table of the cases, and then each one's details, folded.
#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "report/outcomes.hpp"

namespace heapsnap::report {
namespace {

// GitHub refuses a comment of more than 65,536 characters.
constexpr std::size_t kLongestTable = 20'000;
constexpr std::size_t kLongestComment = 60'000;

// Backticks that nothing in `text` can close.
std::string fence_for(std::string_view text, std::size_t least) {
  std::size_t run = 0;
  for (const char letter : text) {
    run = letter == '`' ? run + 1 : 0;
    least = std::max(least, run + 1);
  }
  return std::string(least, '`');
}

// As code, text can neither be markup nor mention anyone. A bar would still end the cell.
std::string code_cell(std::string_view text) {
  if (text.empty()) return "";
  const std::string ticks = fence_for(text, 1);
  std::string cell = ticks + " ";
  for (const char letter : text) {
    if (letter == '|') cell += cell.ends_with('\\') ? " \\" : "\\";
    cell += letter;
  }
  return cell + " " + ticks;
}

// Character references are text in Markdown and in HTML alike.
std::string markdown_prose(std::string_view text) {
  std::string prose;
  for (const char letter : text) {
    if (std::string_view("\\`*_[]<>&#|~$@").find(letter) == std::string_view::npos) {
      prose += letter;
    } else {
      prose += "&#" + std::to_string(letter) + ";";
    }
  }
  return prose;
}

std::string status_title(Outcome::Status status) {
  if (status == Outcome::Status::passed) return "Passed";
  return status == Outcome::Status::failed ? "**Failed**" : "Skipped";
}

// Leaves out the columns that no case fills.
std::string outcome_table(const std::vector<Outcome>& cases) {
  struct Column {
    std::string_view title;
    std::string Outcome::* text;
  };
  std::vector<Column> columns{{"Finding", &Outcome::headline},
                              {"Line", &Outcome::place},
                              {"Source", &Outcome::code},
                              {"Package", &Outcome::package}};
  std::erase_if(columns, [&](const Column& column) {
    return std::ranges::all_of(cases,
                               [&](const Outcome& each) { return (each.*column.text).empty(); });
  });
  std::string table = "| Result |";
  for (const Column& column : columns) table.append(" ").append(column.title).append(" |");
  table += "\n|---|";
  for (std::size_t left = columns.size(); left > 0; --left) table += "---|";
  std::size_t left_out = 0;
  for (const Outcome& outcome : cases) {
    std::string row = "\n| " + status_title(outcome.status) + " |";
    for (const Column& column : columns) row += " " + code_cell(outcome.*column.text) + " |";
    if (left_out == 0 && table.size() + row.size() <= kLongestTable) {
      table += row;
    } else {
      ++left_out;
    }
  }
  return table + (left_out == 0 ? "\n" : "\n\n… and " + std::to_string(left_out) + " more.\n");
}

std::string folded_details(const Outcome& outcome) {
  const std::string fence = fence_for(outcome.details, 3);
  return "\n<details>\n<summary><code>" + markdown_prose(outcome.headline) +
         "</code></summary>\n\n" + fence + "text\n" + outcome.details + "\n" + fence +
         "\n\n</details>\n";
}

}  // namespace

std::string markdown_of(const Outcomes& outcomes) {
  std::string page = "## heapsnap " + outcomes.command + "\n\n" + markdown_prose(outcomes.summary) +
                     "\n\n" + outcome_table(outcomes.cases);
  for (const Outcome& outcome : outcomes.cases) {
    if (outcome.details.empty()) continue;
    const std::string details = folded_details(outcome);
    if (page.size() + details.size() > kLongestComment)
      return page + "\nThe other details are too long for a comment.\n";
    page += details;
  }
  return page;
}

}  // namespace heapsnap::report

#include "report/site_text.hpp"

#include <algorithm>
#include <cstddef>

#include "report/inert_text.hpp"

namespace heapsnap::report {
namespace {

constexpr std::size_t kLongestCodeLine = 130;

// A tab would be spelled out, like any control character.
std::string code_with_spaces(const std::string& line) {
  std::string text;
  for (const char c : line) c == '\t' ? text += "  " : text += c;
  return text.erase(text.find_last_not_of(' ') + 1);
}

std::string site_code(const Json& site) {
  std::string line = code_with_spaces(site.at("text"));
  return printable(line.erase(0, line.find_first_not_of(' ')), kLongestCodeLine);
}

}  // namespace

std::string site_place(const Json& site) {
  const Json& column = site.at("column");
  return printable(site.at("short_name").get<std::string>()) + ":" + site.at("line").dump() +
         (column > kLongestCodeLine ? ":" + column.dump() : "");
}

std::string package_text(const Json& located) {
  const std::string version = located.value("package_version", "");
  return printable(located.value("package", "") + (version.empty() ? "" : " ") + version);
}

std::vector<std::string> site_lines(const Json& site) {
  std::vector<std::string> code;
  for (const Json& line : site.at("before")) code.push_back(code_with_spaces(line));
  const std::size_t marked = code.size();
  code.push_back(code_with_spaces(site.at("text")));
  for (const Json& line : site.at("after")) code.push_back(code_with_spaces(line));
  std::size_t indent = std::string::npos;
  for (const std::string& line : code) indent = std::min(indent, line.find_first_not_of(' '));

  std::vector<std::string> lines{site_place(site) + " " +
                                 printable(site.at("reason").get<std::string>())};
  const std::size_t first = site.at("line").get<std::size_t>() - marked;
  const std::size_t width = std::to_string(first + code.size() - 1).size();
  for (std::size_t at = 0; at < code.size(); ++at) {
    const std::string number = std::to_string(first + at);
    std::string& line = lines.emplace_back(at == marked ? "> " : "  ");
    line.append(width - std::min(width, number.size()), ' ').append(number).append(" |");
    if (!code[at].empty()) line += " " + printable(code[at].substr(indent), kLongestCodeLine);
  }
  return lines;
}

std::vector<std::pair<std::string, std::string>> site_rows(const Json& leak) {
  std::vector<std::pair<std::string, std::string>> rows{{"package", package_text(leak)}};
  const Json sites = leak.value("sites", Json::array());
  for (std::size_t at = 0; at < sites.size(); ++at) {
    if (at != 0) {
      rows.emplace_back("or", site_place(sites[at]) + "  " + site_code(sites[at]));
      continue;
    }
    for (std::string& line : site_lines(sites[at]))
      rows.emplace_back(rows.size() == 1 ? "line" : "", std::move(line));
  }
  rows.emplace_back("source", leak.value("source_note", ""));
  return rows;
}

void locate(Outcome& outcome, const Json& leak) {
  outcome.package = package_text(leak);
  const Json sites = leak.value("sites", Json::array());
  if (sites.empty()) return;
  outcome.place = site_place(sites[0]);
  outcome.code = site_code(sites[0]);
}

}  // namespace heapsnap::report

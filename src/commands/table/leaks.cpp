#include <set>
#include <sstream>

#include "base/text.hpp"
#include "commands/command.hpp"
#include "commands/outcome_files.hpp"
#include "heapsnap/error.hpp"
#include "io/text_file.hpp"
#include "report/leak_fields.hpp"
#include "report/leak_text.hpp"

namespace heapsnap::commands {
namespace {

// Pads each run of digits, so that names sort by their numbers.
std::string by_numbers(const std::filesystem::path& file) {
  std::string key;
  std::size_t digits = 0;
  for (const char letter : file.filename().string() + '\0') {
    if (!is_digit(letter) && digits != 0)
      key.insert(key.size() - digits, 30 - std::min<std::size_t>(digits, 30), '0');
    digits = is_digit(letter) ? digits + 1 : 0;
    key += letter;
  }
  return key;
}

std::vector<std::string> snapshot_files(const std::vector<std::string>& arguments) {
  std::vector<std::string> files;
  for (const std::string& argument : arguments) {
    if (std::error_code ignored; !std::filesystem::is_directory(argument, ignored)) {
      files.push_back(argument);
      continue;
    }
    std::vector<std::filesystem::path> found;
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(argument)) {
      const bool is_packed = file.extension() == ".gz" || file.extension() == ".zst";
      const std::filesystem::path name = is_packed ? file.stem() : file.filename();
      if (name.extension() == ".heapsnapshot" && !name.string().starts_with('.'))
        found.push_back(file);
    }
    if (found.empty()) throw UsageError(argument + ": there are no snapshots in this folder");
    std::ranges::sort(found, {}, by_numbers);
    files.insert(files.end(), found.begin(), found.end());
  }
  return files;
}

// The process's own memory at each snapshot, if all were captured from one process.
std::vector<std::uint64_t> process_sizes(const Series& series) {
  std::vector<std::uint64_t> sizes;
  std::set<Json> pids;
  for (const SeriesEntry& entry : series.entries()) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(entry.name + ".json", ignored))
      return {};
    Json record = Json::parse(read_text_file(entry.name + ".json"), nullptr, false);
    if (!record.is_object() || !record["memory"].is_object()) return {};
    const auto figure = [&](const char* key) {
      return record["memory"][key].is_number_unsigned() ? record["memory"][key].get<std::uint64_t>()
                                                        : 0;
    };
    const std::uint64_t size = figure("uss") != 0 ? figure("uss") : figure("rss");
    if (size == 0 || (size | figure("swap")) >> 61 != 0) return {};
    sizes.push_back(size + figure("swap"));
    pids.insert(record["pid"]);
  }
  return pids.size() == 1 ? sizes : std::vector<std::uint64_t>();
}

// One a line, with comments from a `#` that stands alone.
void add_ignore_rules(const std::string& file, std::vector<std::string>& rules) {
  std::istringstream lines(read_text_file(file));
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string rule;
    for (std::string word; words >> word && word != "#";) rule += (rule.empty() ? "" : " ") + word;
    if (!rule.empty()) rules.push_back(rule);
  }
}

LeakReport run_leaks(Call& call) {
  LeakOptions options{call.arguments.texts("ignore")};
  for (const std::string& file : call.arguments.texts("ignore_file"))
    add_ignore_rules(file, options.ignore);
  const Series series = call.inputs.series(snapshot_files(call.arguments.texts("files")));
  options.process_sizes = process_sizes(series);
  LeakReport result = find_leaks(
      series.size(), [&](std::size_t position) { return call.inputs.load(series, position); },
      options);
  write_outcomes(call, report::verdict_outcomes(report::json_of(result)));
  if (result.verdict == Verdict::leak) call.status = Status::leak_or_broken_budget;
  return result;
}

void print_leaks(const LeakReport& result, const Call& /*call*/, const Printer& out) {
  out.block(report::verdict_text(report::json_of(result), out.window()));
}

}  // namespace

Command leaks_command() {
  return define(
      "Name what leaks, who holds it and how fast it grows.\n\n"
      "Give snapshots of one program, oldest first, with a round of like work between each two. "
      "Three or more give a verdict, and exit status 1 for a leak. Two give growth by holder, and "
      "one gives suspects. A folder stands for the snapshots in it, in the order of their numbers.",
      {positional(Kind::input, "files", "FILE", "a snapshot, trace or folder").repeated(),
       option(Kind::text, "ignore", "RULE",
              "a fingerprint, or words in a class or path, where * is any text")
           .repeated(),
       option(Kind::input, "ignore_file", "FILE", "a file of such rules, one a line").repeated(),
       load_parameters(2), paging_parameters(), outcome_parameters()},
      run_leaks, print_leaks);
}

}  // namespace heapsnap::commands

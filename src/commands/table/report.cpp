#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "api/redacted_copy.hpp"
#include "commands/command.hpp"
#include "commands/explorer/lists.hpp"
#include "commands/explorer/page.hpp"
#include "commands/explorer/series_files.hpp"
#include "commands/explorer/stored_answers.hpp"
#include "commands/source_options.hpp"
#include "heapsnap/error.hpp"
#include "io/atomic_file.hpp"
#include "report/format.hpp"

namespace heapsnap::commands {
namespace {

struct ReportResult {
  std::string file;
  std::uint64_t size = 0;
  bool has_strings = false;
};

const Shape& shape_of(Tag<ReportResult>) {
  static const Shape shape = Fields<ReportResult>("ReportResult")
                                 .key("file", &ReportResult::file)
                                 .key("size", &ReportResult::size)
                                 .key("has_strings", &ReportResult::has_strings);
  return shape;
}

// A token would mean nothing to the reader, and a fingerprint made from one would match nothing.
void elide_tokens(Json& answers, const Tokens& tokens) {
  for (std::vector<Json*> waiting{&answers}; !waiting.empty();) {
    Json& value = *waiting.back();
    waiting.pop_back();
    if (value.is_string()) value = tokens.elided(value.get<std::string>());
    if (!value.is_structured()) continue;
    if (value.contains("fingerprint")) {
      const std::string finding =
          report::json_text({value["class"], value["paths"], value["cuts"]});
      if (tokens.elided(finding) != finding) value["fingerprint"] = "";
    }
    for (Json& part : value) waiting.push_back(&part);
  }
}

ReportResult run_report(Call& call) {
  constexpr std::uint64_t kDefaultTop = 10;
  const std::uint64_t top = call.arguments.count("top").value_or(kDefaultTop);
  if (top < 1 || top > explorer::kLongestPage)
    throw UsageError("--top must be from 1 to " + std::to_string(explorer::kLongestPage));
  const std::string output = call.arguments.text("output").value();
  const bool has_strings = call.arguments.flag("strings");
  AtomicFile file(output);

  Tokens tokens;
  const Series series = call.inputs.series(explorer::series_files(call.arguments.texts("files")));
  const auto load_whole = [&](std::size_t number) { return call.inputs.load(series, number); };
  const auto load = [&](std::size_t number) {
    return has_strings ? load_whole(number) : without_values(load_whole(number), tokens);
  };
  const explorer::Session session(series, load,
                                  {.hides_values = !has_strings,
                                   .shows_source = call.arguments.flag("embed_source"),
                                   .sources = chosen_sources(call.arguments),
                                   .load_whole = load_whole});
  Json answers = explorer::stored_answers(session, static_cast<std::size_t>(top));
  if (!has_strings) elide_tokens(answers, tokens);
  const std::string page = explorer::page_html(session.title(), answers);
  file.write(page);
  file.commit();
  return {output, page.size(), has_strings};
}

void print_report(const ReportResult& result, const Call& /*call*/, const Printer& out) {
  out.line("Wrote " + result.file + ": " + report::format_size(result.size) +
           (result.has_strings ? ", with" : ", without") + " the contents of strings");
}

}  // namespace

Command report_command() {
  return define(
      "Write the explorer's views as one HTML file, to attach to a bug or a CI run.\n\n"
      "Give the files oldest first. The page needs no network. It has the top rows of each view "
      "and says what was cut. Source and the contents of strings are left out unless you ask for "
      "them.",
      {positional(Kind::input, "files", "FILE", "a snapshot, timeline, trace or folder").repeated(),
       option(Kind::output, "output", "OUT", "the page to write").with_letter('o').times(1, 1),
       option(Kind::count, "top", "N",
              "instances, members and retainers in each list, and 20 times as many classes "
              "(default: 10)"),
       flag("strings", "include the contents of strings, secrets and all"),
       flag("embed_source", "include the lines of source that findings point at").since(2),
       source_parameters(), load_parameters()},
      run_report, print_report);
}

}  // namespace heapsnap::commands

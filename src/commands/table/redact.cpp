#include "heapsnap/redact.hpp"

#include "base/text.hpp"
#include "commands/command.hpp"
#include "heapsnap/error.hpp"
#include "report/format.hpp"

namespace heapsnap::commands {
namespace {

struct RedactResult {
  std::vector<std::string> files;
  std::size_t replaced_count;
};

const Shape& shape_of(Tag<RedactResult>) {
  static const Shape shape = Fields<RedactResult>("RedactResult")
                                 .key("files", &RedactResult::files)
                                 .key("replaced_count", &RedactResult::replaced_count);
  return shape;
}

std::vector<std::string> write_redacted_copies(Call& call, Redactor& redactor) {
  const std::vector<std::string> files = call.arguments.texts("files");
  const std::filesystem::path output = *call.arguments.text("output");
  if (std::error_code ignored; !is_directory(output, ignored)) {
    if (files.size() > 1)
      throw UsageError(output.string() + " is not a folder, which several inputs need");
    redactor.write(call.inputs.open(files[0]), output);
    return {output.string()};
  }
  const Series series = call.inputs.series(files);
  std::vector<std::string> copies;
  while (copies.size() < series.size()) {
    std::string number = std::to_string(copies.size() + 1);
    number.insert(0, std::to_string(series.size()).size() - number.size(), '0');
    copies.push_back((output / ("redacted-" + number + ".heapsnapshot")).string());
    call.check_output(copies.back(), OutputKind::redacted_copy);
  }
  for (std::size_t position = 0; position < copies.size(); ++position) {
    redactor.write(call.inputs.load(series, position), copies[position]);
  }
  return copies;
}

RedactResult run_redact(Call& call) {
  const bool hide_names = call.arguments.flag("hide_names");
  Redactor redactor({hide_names});
  std::vector<std::string> copies = write_redacted_copies(call, redactor);
  if (!hide_names)
    call.host.warn(
        "class and property names are kept; if the program uses data as property keys, add "
        "--hide-names");
  return {std::move(copies), redactor.replaced_count()};
}

void print_redact(const RedactResult& result, const Call& /*call*/, const Printer& out) {
  out.line("Replaced " + with_commas(result.replaced_count) + " distinct texts in " +
           report::joined(result.files, ", "));
}

}  // namespace

Command redact_command() {
  return define(
      "Write a copy of a snapshot without the program's values, for sharing.\n\n"
      "Tokens replace strings, script source, regular expressions, numbers, URLs and the "
      "attributes of DOM nodes. Equal values get equal tokens. The graph and its figures stay, and "
      "DevTools opens the copy.\n\n"
      "If OUT is a folder, it gets a numbered copy of each snapshot, with the same tokens in all.",
      {positional(Kind::input, "files", "IN", "a snapshot, timeline or trace").repeated(),
       positional(Kind::output, "output", "OUT", "the copy (gzipped if .gz), or a folder")
           .writing(OutputKind::redacted_copy),
       flag("hide_names", "also replace the names of classes, functions, properties and variables"),
       load_parameters(2)},
      run_redact, print_redact);
}

}  // namespace heapsnap::commands

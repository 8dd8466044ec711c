#include "cli/cli.hpp"

#include <algorithm>
#include <exception>
#include <new>
#include <system_error>
#include <utility>

#include <sys/stat.h>
#include <unistd.h>

#include "cli/command_line.hpp"
#include "cli/help_screens.hpp"
#include "cli/progress_line.hpp"
#include "commands/out_of_memory.hpp"
#include "heapsnap/error.hpp"
#include "heapsnap/heapsnap.h"
#include "report/inert_text.hpp"

namespace heapsnap::cli {
namespace {

// With a space after each comma and colon, which scripts that search the output may count on.
std::string spaced_json(std::string_view json) {
  std::string spaced;
  spaced.reserve(json.size() + json.size() / 4);
  bool is_quoted = false;
  for (std::size_t at = 0; at < json.size(); ++at) {
    const char letter = json[at];
    spaced += letter;
    if (letter == '\\') spaced += json[++at];
    if (letter == '"') is_quoted = !is_quoted;
    if (!is_quoted && (letter == ',' || letter == ':')) spaced += ' ';
  }
  return spaced + '\n';
}

// std::filesystem::equivalent() refuses to compare pipes.
bool writes_file_to_standard_output(const commands::Arguments& arguments) {
  struct stat out{};
  if (fstat(STDOUT_FILENO, &out) != 0 || S_ISCHR(out.st_mode)) return false;
  return std::ranges::any_of(arguments.given(), [&](const commands::Arguments::Given& given) {
    struct stat file{};
    return given.parameter->kind == commands::Kind::output &&
           stat(given.value.get<std::string>().c_str(), &file) == 0 && file.st_dev == out.st_dev &&
           file.st_ino == out.st_ino;
  });
}

int run_command(const commands::Command& command, std::span<const std::string> words,
                const Console& console, commands::Host host) {
  const CommandLine line = parse_command_line(command, words);
  if (line.wants_help) {
    console.out(command_help(command));
    return 0;
  }
  // What is printed must not end up within a file.
  const TextSink& print =
      writes_file_to_standard_output(line.arguments) ? console.err : console.out;
  if (!line.wants_json)
    host.announce = [&](std::string_view text) { print(report::printable(text) + "\n"); };
  commands::Call call(line.arguments, host);
  call.wants_json = line.wants_json;
  const commands::Answer answer = command.run(call);
  if (line.wants_json && !call.prints_only_text) {
    print(spaced_json(report::json_text(answer.json(call.json_window()))));
  } else {
    answer.print({print, call.text_window()});
  }
  return console.is_interrupted() && !call.ends_by_interrupt ? kInterrupted : raw(call.status);
}

int run_words(std::span<const std::string> words, const Console& console,
              const commands::Host& host) {
  if (words.empty()) throw UsageError("name a command; `heapsnap --help` lists them");
  const auto is = [&](std::string_view flag) {
    return words[0].size() > 2 && flag.starts_with(words[0]);
  };
  if (words[0] == "-h" || is("--help")) {
    console.out(program_help());
  } else if (is("--version")) {
    console.out("heapsnap " + std::string(heapsnap_version()) + "\n");
  } else {
    return run_command(commands::command_named(words[0]), words.subspan(1), console, host);
  }
  return 0;
}

}  // namespace

int run(const std::vector<std::string>& words, const Console& console, commands::Host host) {
  const auto complain = [&](const std::string& label, std::string_view message) {
    try {
      console.err("heapsnap: " + label + ": " + report::printable(message) + "\n");
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): there is nowhere to say it
    }
    return kFailed;
  };
  ProgressLine progress_line(console.err);
  host.write_output = console.out;
  host.warn = [&](std::string_view message) { complain("warning", message); };
  host.options.on_progress = [&](const Progress& progress) {
    if (console.err_is_terminal) progress_line.show(progress);
    return !console.is_interrupted();
  };
  try {
    return run_words(words, console, host);
  } catch (const Cancelled&) {
    return kInterrupted;
  } catch (const std::bad_alloc&) {
    return complain("error", commands::kOutOfMemory);
  } catch (const std::system_error& error) {
    return error.code() == std::errc::broken_pipe ? kBrokenPipe : complain("error", error.what());
  } catch (const std::exception& error) {
    return console.is_interrupted() ? kInterrupted : complain("error", error.what());
  }
}

}  // namespace heapsnap::cli

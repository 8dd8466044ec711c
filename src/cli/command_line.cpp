// getopt_long does the parsing. It takes abbreviations, as the released command did, and every way
// of installing has it: pip can bring neither CLI11 nor a Boost.Program_options that outlasts the
// build.
#include "cli/command_line.hpp"

#include <algorithm>
#include <deque>
#include <mutex>
#include <vector>

#include <getopt.h>

#include "commands/help.hpp"
#include "heapsnap/error.hpp"
#include "report/format.hpp"

namespace heapsnap::cli {
namespace {

using commands::Command;
using commands::Kind;
using commands::Parameter;

const Parameter kJsonFlag = commands::flag("json", "print one JSON object");
const Parameter kHelpFlag = commands::flag("help", "show this help").with_letter('h');

struct Word {
  const Parameter* parameter;  // none yet for a positional one
  report::Json value;
};

class FlagReader {
 public:
  explicit FlagReader(const Command& command) : flags_(parameters_of(command, false)) {
    for (std::size_t number = 0; number < flags_.size(); ++number) {
      const Parameter& flag = *flags_[number];
      const int takes = flag.kind == Kind::flag   ? no_argument
                        : flag.bare_value.empty() ? required_argument
                                                  : optional_argument;
      if (flag.letter != 0) letters_ += flag.letter + std::string(takes == no_argument ? "" : ":");
      // Those abbreviations that a newer flag has made ambiguous are spelled out.
      const std::string label = flag.label();
      for (std::size_t length = 3; length <= label.size(); ++length) {
        const std::string start = label.substr(0, length);
        const auto is_rival = [&](const Parameter* other) {
          return other != &flag && other->release <= flag.release;
        };
        if (length < label.size() &&
            std::ranges::any_of(
                flags_starting(start),
                [&](const Parameter* other) { return is_rival(other) || other->label() == start; }))
          continue;
        options_.push_back({names_.emplace_back(start.substr(2)).c_str(), takes, nullptr,
                            kFirstFlag + static_cast<int>(number)});
      }
    }
    options_.push_back({});
  }

  std::vector<Word> read(std::vector<std::string> words) const {
    words.insert(words.begin(), "heapsnap");
    std::vector<char*> argv(words.size() + 1);
    std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
    const auto argc = static_cast<int>(words.size());

    static std::mutex getopts_state;
    const std::lock_guard lock(getopts_state);
    optind = 0;
    std::vector<Word> found;
    for (int code = 0; (code = getopt_long(argc, argv.data(), letters_.c_str(), options_.data(),
                                           nullptr)) != -1;) {
      if (code == kPositional) {
        found.push_back({nullptr, optarg});
      } else if (code == '?' || code == ':') {
        refuse(code, argv[optind - 1]);
      } else {
        found.push_back({&flag_of(code), value_of(flag_of(code), argv[optind - 1], argv[optind])});
      }
    }
    for (int rest = optind; rest < argc; ++rest) found.push_back({nullptr, argv[rest]});
    return found;
  }

 private:
  static constexpr int kPositional = 1;
  static constexpr int kFirstFlag = 256;

  ParameterList flags_starting(const std::string& start) const {
    ParameterList list = flags_;
    std::erase_if(list, [&](const Parameter* flag) { return !flag->label().starts_with(start); });
    return list;
  }

  const Parameter& flag_of(int code) const {
    return code >= kFirstFlag ? *flags_[code - kFirstFlag]
                              : **std::ranges::find(flags_, code, &Parameter::letter);
  }

  static report::Json value_of(const Parameter& flag, const char* last, const char* next) {
    if (flag.kind == Kind::flag) return true;
    if (optarg != nullptr) {
      // Taking the next flag as the value of one that lacks its own would name a file after it.
      if (optarg == last && std::string_view(last).starts_with("--"))
        throw UsageError(flag.label() + " needs a value");
      return optarg;
    }
    // getopt_long takes an optional value only after an equals sign.
    if (next == nullptr || (next[0] == '-' && next[1] != '\0')) return flag.bare_value;
    ++optind;
    return next;
  }

  [[noreturn]] void refuse(int code, std::string word) const {
    if (code == ':') throw UsageError(flag_of(optopt).label() + " needs a value");
    if (optopt >= kFirstFlag) throw UsageError(flag_of(optopt).label() + " takes no value");
    word =
        optopt != 0 ? std::string{'-', static_cast<char>(optopt)} : word.substr(0, word.find('='));
    const ParameterList meant = flags_starting(word);
    if (meant.empty()) throw UsageError("there is no flag " + word + "; --help lists them");
    throw UsageError(word + " could be " + report::joined(meant, " or ", [](const Parameter* flag) {
                       return flag->label();
                     }));
  }

  ParameterList flags_;
  std::string letters_ = "-:";  // keeps the words' order, and prints nothing
  std::deque<std::string> names_;
  std::vector<option> options_;
};

// Each parameter takes as many words as it can while leaving enough for those after it.
void assign_positions(const Command& command, std::vector<Word>& words) {
  const ParameterList positionals = parameters_of(command, true);
  auto spare = std::ranges::count(words, nullptr, &Word::parameter);
  for (const Parameter* parameter : positionals)
    spare -= static_cast<std::ptrdiff_t>(parameter->least);
  auto next = words.begin();
  const auto advance = [&] {
    return (next = std::ranges::find(next, words.end(), nullptr, &Word::parameter)) != words.end();
  };
  for (const Parameter* parameter : positionals) {
    for (std::size_t taken = 0;
         taken < parameter->most && (taken < parameter->least || spare-- > 0) && advance();
         ++taken) {
      next->parameter = parameter;
    }
  }
  if (advance())
    throw UsageError("unexpected " + report::json_text(next->value) + " after " +
                     commands::usage_line(command));
}

}  // namespace

ParameterList parameters_of(const Command& command, bool positional) {
  ParameterList list;
  for (const Parameter& parameter : command.parameters) {
    if (parameter.is_positional == positional) list.push_back(&parameter);
  }
  if (positional) return list;
  if (!command.result->fields.empty()) list.push_back(&kJsonFlag);
  list.push_back(&kHelpFlag);
  return list;
}

CommandLine parse_command_line(const Command& command, std::span<const std::string> words) {
  std::vector<Word> found = FlagReader(command).read({words.begin(), words.end()});
  CommandLine line{commands::Arguments(command.parameters)};
  line.wants_help = std::ranges::count(found, &kHelpFlag, &Word::parameter) != 0;
  if (line.wants_help) return line;
  line.wants_json =
      std::erase_if(found, [](const Word& word) { return word.parameter == &kJsonFlag; }) != 0;
  assign_positions(command, found);
  for (const auto& [parameter, value] : found) line.arguments.add(*parameter, value);
  return line;
}

}  // namespace heapsnap::cli

#include "commands/help.hpp"

#include "report/format.hpp"

namespace heapsnap::commands {

std::string usage_line(const Command& command) {
  std::string line = "heapsnap " + std::string(command.name);
  for (const Parameter& parameter : command.parameters) {
    if (parameter.is_positional) {
      line += " " + parameter_usage(parameter);
    } else if (parameter.least != 0) {
      line += " " + parameter.label() + " " + std::string(parameter.metavar);
    }
  }
  return line + " [options]";
}

std::string parameter_usage(const Parameter& parameter) {
  std::string value(parameter.metavar);
  if (parameter.is_positional) {
    if (parameter.most == Parameter::kAny) value += "...";
    return parameter.least == 0 ? "[" + value + "]" : value;
  }
  if (!parameter.bare_value.empty()) value = "[" + value + "]";
  const std::string letter =
      parameter.letter == 0 ? "" : std::string{'-', parameter.letter, ',', ' '};
  return letter + parameter.label() + (value.empty() ? "" : " " + value);
}

std::string parameter_help(const Parameter& parameter) {
  std::string help(parameter.help);
  if (!parameter.choices.empty()) help += ": " + report::joined(parameter.choices, ", ");
  if (parameter.most > 1 && !parameter.is_positional) help += "; can be repeated";
  return help;
}

std::string wrapped(std::string_view text, std::size_t indent) {
  const std::size_t width = 100 - indent;
  std::string lines;
  while (true) {
    std::size_t end = text.substr(0, width + 1).find('\n');
    if (end == std::string_view::npos && text.size() > width) end = text.rfind(' ', width);
    lines += text.substr(0, end);
    if (end == std::string_view::npos) return lines;
    lines += '\n' + std::string(indent, ' ');
    text.remove_prefix(end + 1);
  }
}

}  // namespace heapsnap::commands

// One run of a command.
#pragma once

#include <filesystem>
#include <string_view>

#include "commands/arguments.hpp"
#include "commands/host.hpp"
#include "commands/inputs.hpp"
#include "report/shape.hpp"

namespace heapsnap::commands {

/// The exit statuses that a command can choose. Anything that goes wrong is thrown, and gives 2.
enum class Status : std::uint8_t { fine = 0, leak_or_broken_budget = 1 };

/// --top and --skip.
Parameters paging_parameters();

class Call {
 public:
  /// The arguments and the host must outlive the call. Throws UsageError if an argument is
  /// missing, or an output may not be written.
  Call(const Arguments& given, const Host& by);

  /// The rows that --top and --skip ask for. Text has fewer by default than JSON.
  report::Window json_window() const;
  report::Window text_window() const;
  /// The rows that will be shown, in either form.
  report::Window window() const { return wants_json ? json_window() : text_window(); }

  /// For a file that no argument names by itself. Throws UsageError if it may not be written.
  void check_output(const std::filesystem::path& output, OutputKind kind = OutputKind::other) const;
  /// Throws UsageError, which says what to install for `job`, unless the host has that extra.
  const PythonHost& python(std::string_view job, std::string_view extra) const;

  const Arguments& arguments;
  const Host& host;
  Inputs inputs;
  bool wants_json = true;
  Status status = Status::fine;
  /// Set when the text is a file's content, which was asked for in place of the result.
  bool prints_only_text = false;
  /// Set by a server, for which Ctrl-C is no failure.
  bool ends_by_interrupt = false;
};

/// Writes a file whole or not at all. Throws OutputError.
void write_file(const std::filesystem::path& path, std::string_view content);

}  // namespace heapsnap::commands

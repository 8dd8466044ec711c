// How commands name and open their files. A file is a path, or "-" for standard input. "#N" after
// either picks a snapshot from a trace.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "commands/arguments.hpp"
#include "commands/host.hpp"
#include "heapsnap/call_tree.hpp"
#include "heapsnap/series.hpp"

namespace heapsnap {
class ByteReader;
class Task;
}  // namespace heapsnap

namespace heapsnap::commands {

Parameter source_maps_parameter();
/// --salvage, --snapshot, --threads and --source-maps, which the command has had since that
/// release.
Parameters load_parameters(int source_maps_release = 1);
/// A positional `file`, and those.
Parameters file_parameters(int source_maps_release = 1);

struct InputName {
  std::string path;
  std::optional<std::size_t> pick;

  /// A file's own name comes first, even if it ends in "#N".
  static InputName parse(const std::string& file);
  /// For what takes only paths.
  std::filesystem::path system_path() const { return path == "-" ? "/dev/stdin" : path; }
};

/// Opens snapshots as a command's arguments ask, and passes on their readers' warnings.
class Inputs {
 public:
  Inputs(const Arguments& arguments, const Host& host);

  /// The host's, with the command's threads and salvage.
  const Options& options() const { return options_; }

  /// The command's `file`.
  Snapshot open() { return open(arguments_.text("file").value()); }
  Snapshot open(const std::string& file);
  /// As open(), but a pipe, which cannot be tried twice, may also hold a sampling heap profile.
  std::variant<Snapshot, CallTree> open_allocations(const std::string& file);

  /// For the readers that take only a path. Throws UsageError for "-" if the host has no input.
  std::filesystem::path path_of(const std::string& file);

  /// Lists the snapshots in some files. A trace stands for all that it has.
  Series series(const std::vector<std::string>& files);
  Snapshot load(const Series& series, std::size_t position);

  /// Passes a warning on, unless it has done so already.
  void warn(const std::string& warning);
  /// Passes on the warnings that need analysis.
  void warn_of_misleading_figures(const Snapshot& snapshot);

 private:
  InputName name_of(const std::string& file) const;
  void claim_standard_input();
  ByteReader open_stream(const std::string& path, Task& task);
  Snapshot prepared(const InputName& name, const std::function<Snapshot()>& load);

  const Arguments& arguments_;
  const Host& host_;
  Options options_;
  bool has_read_input_ = false;
  std::mutex warnings_mutex_;  // the explorer loads on several threads
  std::set<std::string> warnings_;
};

}  // namespace heapsnap::commands

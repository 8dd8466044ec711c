// What the front end that runs a command lends to it.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "heapsnap/profile.hpp"
#include "heapsnap/snapshot.hpp"
#include "report/json.hpp"

namespace heapsnap::commands {

class SnapshotCache;
struct Service;

using Listener = std::function<void(std::string_view)>;

/// The work that needs the Python package.
class PythonHost {
 public:
  virtual ~PythonHost() = default;

  /// Throws UsageError unless this extra of the package is installed.
  virtual void require(std::string_view extra) const = 0;
  /// `files` has each table's path, by the table's name.
  virtual void write_parquet(const Snapshot& snapshot, const report::Json& files) const = 0;
  virtual void plot_frames(const Profile& profile, const ProfileRange& range,
                           const std::string& path, std::string_view format) const = 0;
  /// `plan` has the command's arguments, with their defaults. `on_file` gets each finished path.
  virtual void capture(const report::Json& plan, const Listener& on_file,
                       const Listener& warn) const = 0;
};

struct Host {
  Options options{};
  Listener warn = [](std::string_view) {};
  /// Shows a line of a long command's text at once. Unset unless the text is wanted that way.
  Listener announce{};
  /// Reads some of standard input, and nothing at its end. Without this, "-" is refused.
  std::function<std::size_t(std::span<char>)> read_input{};
  /// If set, this gives the snapshot that each name stands for, and no file is opened as one.
  std::function<Snapshot(const std::string& name)> open_snapshot{};
  /// Puts a site on the network; see http.hpp. Without this, `explore` is refused.
  std::function<void(const Service&)> serve{};
  SnapshotCache* cache = nullptr;
  const PythonHost* python = nullptr;
  bool shows_unicode = true;
  /// For the servers: whether read_input() would return at once, and standard output.
  std::function<bool()> input_is_ready{};
  TextSink write_output{};
};

}  // namespace heapsnap::commands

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
  /// Takes Arguments::to_json(), and gives the result's JSON.
  virtual report::Json capture(const report::Json& arguments) const = 0;
};

struct Host {
  Options options{};
  std::function<void(std::string_view)> warn = [](std::string_view) {};
  /// Reads some of standard input, and nothing at its end. Without this, "-" is refused.
  std::function<std::size_t(std::span<char>)> read_input{};
  /// If set, this gives the snapshot that each name stands for, and no file is opened as one.
  std::function<Snapshot(const std::string& name)> open_snapshot{};
  SnapshotCache* cache = nullptr;
  const PythonHost* python = nullptr;
  bool shows_unicode = true;
};

}  // namespace heapsnap::commands

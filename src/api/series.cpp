#include "heapsnap/series.hpp"

#include <system_error>
#include <utility>

#include "api/loaded.hpp"
#include "formats/recording/recording.hpp"
#include "formats/salvage.hpp"
#include "heapsnap/error.hpp"
#include "heapsnap/load.hpp"
#include "io/decompress.hpp"

namespace heapsnap {

// A file that can be read any number of times.
struct Series::Input {
  std::string name;
  std::filesystem::path path{};
  std::shared_ptr<const std::string> bytes{};

  ByteReader open(Task& task) const {
    return decompressed(
        {bytes ? memory_source(*bytes) : file_source(open_input(path), task), name, task});
  }

  Snapshot load(const Options& options) const {
    return bytes ? load_bytes(*bytes, options, name) : heapsnap::load(path, options);
  }

  Snapshot load(const RecordedSnapshot& snapshot, const Options& options) const {
    Task task(options);
    ByteReader reader = open(task);
    const std::unique_ptr<Recording> recording = Recording::open(reader);
    if (!recording) reader.fail(InputError::Kind::unreadable, kFileHasChanged);
    recording->resume(snapshot);
    return snapshot_of(recording->read_graph(), recorded_name(name, snapshot.number), task);
  }
};

Series::Series(const std::vector<std::filesystem::path>& files, Options options)
    : options_(std::move(options)) {
  options_.snapshot.reset();
  for (const std::filesystem::path& file : files) add(file);
}

void Series::add(const std::filesystem::path& file, std::optional<std::size_t> snapshot) {
  std::error_code ignored;
  if (std::filesystem::is_regular_file(file, ignored)) {
    return add_input({path_text(file), file}, snapshot);
  }
  std::string bytes;
  {
    Task task(options_);
    ByteReader reader = file_reader(file, task);
    for (std::string_view piece = reader.peek(); !piece.empty(); piece = reader.peek()) {
      bytes += piece;
      reader.skip(piece.size());
    }
  }
  add_bytes(std::move(bytes), path_text(file), snapshot);
}

void Series::add_bytes(std::string bytes, const std::string& name,
                       std::optional<std::size_t> snapshot) {
  add_input({name, {}, std::make_shared<const std::string>(std::move(bytes))}, snapshot);
}

void Series::add_loaded(const Snapshot& snapshot) {
  entries_.push_back({snapshot.name()});
  loaders_.emplace_back([snapshot](const Options&) { return snapshot; });
}

void Series::add_input(const Input& input, std::optional<std::size_t> snapshot) {
  Task task(options_);
  ByteReader reader = input.open(task);
  const std::unique_ptr<Recording> recording = Recording::open(reader);
  if (!recording) {
    if (snapshot.value_or(0) != 0) fail_no_such_snapshot(input.name, *snapshot, 1);
    entries_.push_back({input.name});
    loaders_.emplace_back([input](const Options& options) { return input.load(options); });
    return;
  }

  std::vector<RecordedSnapshot> found;
  while (recording->next()) found.push_back(recording->finish_snapshot());
  std::vector<std::string> warnings = recording->finish();
  if (snapshot >= found.size()) fail_no_such_snapshot(input.name, *snapshot, found.size());
  // An unfinished snapshot is left out, unless it is asked for or is all that there is.
  const RecordedSnapshot fallback = found[snapshot.value_or(found.size() - 1)];
  std::erase_if(found, [&](const RecordedSnapshot& one) { return snapshot || !one.is_finished; });
  if (found.empty()) found.push_back(fallback);

  for (const RecordedSnapshot& one : found) {
    entries_.push_back({recorded_name(input.name, one.number), one.start_ns, one.end_ns});
    loaders_.emplace_back(
        [input, one](const Options& options) { return input.load(one, options); });
  }
  if (const std::optional<InputError>& damage = recording->damage()) {
    warnings.insert(warnings.begin(), salvage_warning(*damage, kRestIsLost));
  }
  for (const std::string& warning : warnings) warnings_.push_back(input.name + ": " + warning);
}

Snapshot Series::load(std::size_t position) const {
  if (position < size()) return loaders_[position](options_);
  throw NotFoundError("a series of " + std::to_string(size()) + " snapshots has no entry " +
                      std::to_string(position));
}

}  // namespace heapsnap

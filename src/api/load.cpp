#include "heapsnap/load.hpp"

#include <memory>
#include <utility>

#include "analysis/heap/heap.hpp"
#include "api/index_file.hpp"
#include "api/loaded.hpp"
#include "formats/json_heap.hpp"
#include "formats/recording/recording.hpp"
#include "io/decompress.hpp"
#include "io/source.hpp"

namespace heapsnap {

namespace {

void require_only_snapshot(const ByteReader& reader) {
  const std::size_t number = reader.task().options().snapshot.value_or(0);
  if (number != 0) fail_no_such_snapshot(reader.file(), number, 1);
}

}  // namespace

Snapshot snapshot_of(Graph graph, std::string name, Task& task) {
  return Snapshot(std::make_shared<const Heap>(std::move(graph), std::move(name), task));
}

Snapshot read_any_heap(ByteReader stored) {
  ByteReader reader = decompressed(std::move(stored));
  Task& task = reader.task();
  if (const std::unique_ptr<Recording> recording = Recording::open(reader)) {
    auto [graph, number] = read_chosen_snapshot(*recording, task.options());
    return snapshot_of(std::move(graph), recorded_name(reader.file(), number), task);
  }
  require_only_snapshot(reader);
  if (is_index(reader)) return open_index(reader);
  return snapshot_of(read_json_heap(reader), reader.file(), task);
}

Snapshot load(const std::filesystem::path& path, const Options& options) {
  Task task(options);
  ByteReader reader = file_reader(path, task);
  const bool is_regular_file = reader.remaining().has_value();
  if (!is_regular_file || !is_index(reader)) return read_any_heap(std::move(reader));
  require_only_snapshot(reader);
  return open_index(open_input(path), reader.file(), task);
}

Snapshot load_bytes(std::string_view bytes, const Options& options, const std::string& name) {
  Task task(options);
  task.begin("reading");
  return read_any_heap({memory_source(bytes), name, task});
}

}  // namespace heapsnap

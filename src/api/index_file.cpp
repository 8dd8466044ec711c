#include "api/index_file.hpp"

#include <memory>
#include <utility>

#include "analysis/heap/heap.hpp"
#include "formats/index/index_container.hpp"
#include "formats/index/index_writer.hpp"

namespace heapsnap {

bool is_index(ByteReader& reader) {
  const std::string_view start = reader.peek(kIndexMagic.size()).substr(0, kIndexMagic.size());
  return start.size() >= 2 && kIndexMagic.starts_with(start);
}

Snapshot open_index(system::File file, const std::string& name, Task& task) {
  IndexReader index(IndexContainer(std::move(file), name, task));
  return Snapshot(std::make_shared<const Heap>(std::move(index), name, task));
}

Snapshot open_index(ByteReader& reader) {
  IndexReader index{IndexContainer(reader)};
  return Snapshot(std::make_shared<const Heap>(std::move(index), reader.file(), reader.task()));
}

void Snapshot::save(const std::filesystem::path& path) const {
  Task task(heap_->options());
  const Heap& heap = *heap_;
  const IndexOverview overview{heap.outline(), heap.warnings(task), heap.class_figures(task),
                               heap.statistics(task), heap.script_names(task).all()};
  write_index(path, graph(), overview,
              {heap.shallow_sizes(task), heap.retained_sizes(task), heap.distances(task),
               heap.dominators(task)},
              task);
}

}  // namespace heapsnap

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "base/limits.hpp"
#include "formats/v8/v8_sections.hpp"

namespace heapsnap {
namespace {

// Every instance of a class repeats its constructor's location, so each is stored once.
class LocationSink : public RecordSink {
 public:
  explicit LocationSink(V8Draft& draft) : draft_(draft), fields_(draft.header.location_fields) {}

  void resize(std::size_t count) override { draft_.graph.located_nodes.resize(count); }

  void write(const RecordChunk& chunk) override {
    const std::size_t width = fields_.width();
    const auto node_width = static_cast<std::uint32_t>(draft_.header.node_fields.width());
    LocatedNode* out = draft_.graph.located_nodes.data() + chunk.first_record;
    std::array<Numbered, 1024> recent{};
    NodeIndex highest_node{};
    std::size_t highest_position = node_;
    for (std::size_t start = 0; start < chunk.values.size(); start += width) {
      // Lines and columns keep only their low bits, as in DevTools: V8 can write -1.
      const std::uint32_t* record = &chunk.values[start];
      const NodeIndex node = chunk.wide.empty() && record[node_] % node_width == 0
                                 ? NodeIndex{record[node_] / node_width}
                                 : node_at_offset(chunk, start + node_, draft_.header);
      const Location location{record[script_id_], record[line_], record[column_]};
      Numbered& known =
          recent[(location.script_id * 961 + location.line * 31 + location.column) % recent.size()];
      if (known.number == 0 || known.location != location) known = {location, number_of(location)};
      *out++ = {node, known.number};
      if (node > highest_node) {
        highest_node = node;
        highest_position = start + node_;
      }
    }
    draft_.highest_node.note(raw(highest_node), chunk.reader,
                             [&] { return chunk.offset_of(highest_position); });
  }

  // The threads' numbers depend on their timing. The graph's are in the order of the file.
  void renumber() {
    Graph& graph = draft_.graph;
    std::vector<const Location*> locations(numbers_.size() + 1);
    for (const auto& [location, number] : numbers_) locations[number] = &location;
    std::vector<std::uint32_t> positions(locations.size());
    for (LocatedNode& located : graph.located_nodes) {
      if (const Location* first_use = std::exchange(locations[located.location], nullptr)) {
        positions[located.location] = static_cast<std::uint32_t>(graph.locations.size());
        graph.locations.push_back(*first_use);
      }
      located.location = positions[located.location];
    }
  }

 private:
  struct Numbered {
    Location location;
    std::uint32_t number;  ///< from 1
  };

  std::uint32_t number_of(const Location& location) {
    const std::lock_guard lock(mutex_);
    const auto next = static_cast<std::uint32_t>(numbers_.size() + 1);
    return numbers_.try_emplace(location, next).first->second;
  }

  V8Draft& draft_;
  const FieldList& fields_;
  const std::size_t node_ = fields_.require("object_index");
  const std::size_t script_id_ = fields_.require("script_id");
  const std::size_t line_ = fields_.require("line");
  const std::size_t column_ = fields_.require("column");
  std::mutex mutex_;
  std::map<Location, std::uint32_t> numbers_;
};

}  // namespace

void read_v8_locations(ByteReader& reader, V8Draft& draft) {
  LocationSink sink(draft);
  read_records(reader, {.width = draft.header.location_fields.width(), .most_records = kMaxEdges},
               sink);
  sink.renumber();
}

}  // namespace heapsnap

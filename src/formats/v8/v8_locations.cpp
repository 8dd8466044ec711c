#include <algorithm>
#include <array>
#include <map>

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
    NodeIndex highest_node{};
    std::size_t highest_position = node_;
    for (std::size_t start = 0; start < chunk.values.size(); start += width) {
      // Lines and columns keep only their low bits, as in DevTools: V8 can write -1.
      const std::uint32_t* record = &chunk.values[start];
      const NodeIndex node = chunk.wide.empty() && record[node_] % node_width == 0
                                 ? NodeIndex{record[node_] / node_width}
                                 : node_at_offset(chunk, start + node_, draft_.header);
      *out++ = {node, number_of({record[script_id_], record[line_], record[column_]})};
      if (node > highest_node) {
        highest_node = node;
        highest_position = start + node_;
      }
    }
    draft_.highest_node.note(raw(highest_node), chunk.reader,
                             [&] { return chunk.offset_of(highest_position); });
  }

 private:
  std::uint32_t number_of(const Location& location) {
    std::vector<Location>& locations = draft_.graph.locations;
    std::uint32_t& recent =
        recent_[(location.script_id * 961 + location.line * 31 + location.column) % recent_.size()];
    if (recent < locations.size() && locations[recent] == location) return recent;
    const auto [entry, is_new] =
        numbers_.try_emplace(location, static_cast<std::uint32_t>(locations.size()));
    if (is_new) locations.push_back(location);
    return recent = entry->second;
  }

  V8Draft& draft_;
  const FieldList& fields_;
  const std::size_t node_ = fields_.require("object_index");
  const std::size_t script_id_ = fields_.require("script_id");
  const std::size_t line_ = fields_.require("line");
  const std::size_t column_ = fields_.require("column");
  std::map<Location, std::uint32_t> numbers_;
  std::array<std::uint32_t, 4096> recent_{};
};

}  // namespace

void read_v8_locations(ByteReader& reader, V8Draft& draft) {
  LocationSink sink(draft);
  read_records(
      reader,
      {.width = draft.header.location_fields.width(), .most_records = kMaxEdges, .in_order = true},
      sink);
}

}  // namespace heapsnap

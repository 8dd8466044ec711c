// The three sections that make a snapshot an allocation timeline.
#include <limits>
#include <utility>
#include <vector>

#include "base/limits.hpp"
#include "formats/json/json_scanner.hpp"
#include "formats/v8/v8_sections.hpp"

namespace heapsnap {
namespace {

class TraceTreeReader {
 public:
  TraceTreeReader(ByteReader& reader, V8Draft& draft)
      : reader_(reader), draft_(draft), fields_(draft.header.trace_node_fields) {}

  // Records are laid end to end in an array, and one field of each is such an array again.
  void read() {
    json::expect(reader_, '[');
    open_arrays_.push_back({});
    while (!open_arrays_.empty()) {
      OpenArray& array = open_arrays_.back();
      const std::size_t field = array.item_count % fields_.width();
      if (field == 0 && json::accept(reader_, ']')) {
        open_arrays_.pop_back();
        continue;
      }
      if (array.item_count++ != 0) json::expect(reader_, ',');
      if (field == 0) array.record = add_record();
      if (field == children_) {
        json::expect(reader_, '[');
        open_arrays_.push_back({});
      } else {
        read_field(field, draft_.graph.trace_nodes[array.record]);
      }
    }
  }

 private:
  struct OpenArray {
    std::uint64_t item_count = 0;
    std::uint32_t record = 0;
  };

  std::uint32_t add_record() {
    std::vector<TraceNode>& records = draft_.graph.trace_nodes;
    if (records.size() == kMaxNodes) reader_.fail(InputError::Kind::limit, "too many stacks");
    const auto record = static_cast<std::uint32_t>(records.size());
    const std::size_t depth = open_arrays_.size();
    records.push_back({0, 0, depth == 1 ? record : open_arrays_[depth - 2].record, 0, 0});
    return record;
  }

  void read_field(std::size_t field, TraceNode& record) {
    json::peek(reader_);
    const std::uint64_t offset = reader_.offset();
    const std::uint64_t value = json::read_unsigned(reader_);
    if (field == id_) record.id = static_cast<std::uint32_t>(value);
    if (field == count_) record.count = value;
    if (field == size_) record.size = value;
    if (field == function_) {
      record.function = static_cast<std::uint32_t>(value);
      draft_.highest_trace_function.note(value, reader_, [&] { return offset; });
    }
  }

  ByteReader& reader_;
  V8Draft& draft_;
  const FieldList& fields_;
  const std::size_t id_ = fields_.require("id");
  const std::size_t function_ = fields_.require("function_info_index");
  const std::size_t count_ = fields_.require("count");
  const std::size_t size_ = fields_.require("size");
  const std::size_t children_ = fields_.require("children");
  std::vector<OpenArray> open_arrays_;
};

}  // namespace

void read_v8_samples(ByteReader& reader, V8Draft& draft) {
  constexpr std::uint64_t kAny = std::numeric_limits<std::uint64_t>::max();
  const FieldList& fields = draft.header.sample_fields;
  const std::size_t timestamp = fields.require("timestamp_us");
  const std::size_t last_id = fields.require("last_assigned_id");
  read_each_record(reader, fields, [&](const RecordChunk& chunk, std::size_t start) {
    draft.graph.samples.push_back({chunk.checked(start + timestamp, kAny, "timestamp"),
                                   chunk.checked(start + last_id, kAny, "id")});
  });
}

void read_v8_trace_functions(ByteReader& reader, V8Draft& draft) {
  const FieldList& fields = draft.header.trace_function_fields;
  const std::size_t name = fields.require("name");
  const std::size_t script_name = fields.require("script_name");
  const std::size_t script_id = fields.require("script_id");
  const std::size_t line = fields.require("line");
  const std::size_t column = fields.require("column");
  read_each_record(reader, fields, [&](const RecordChunk& chunk, std::size_t start) {
    const auto string = [&](std::size_t field) {
      const std::uint64_t index = chunk.checked(start + field, kMaxStrings, "string");
      draft.highest_string.note(index, reader, [&] { return chunk.offset_of(start + field); });
      return static_cast<StringIndex>(index);
    };
    const std::uint32_t* record = &chunk.values[start];
    draft.graph.trace_functions.push_back(
        {string(name), string(script_name), {record[script_id], record[line], record[column]}});
  });
}

void read_v8_trace_tree(ByteReader& reader, V8Draft& draft) {
  TraceTreeReader(reader, draft).read();
}

}  // namespace heapsnap

#include <algorithm>
#include <limits>
#include <mutex>
#include <optional>
#include <vector>

#include "base/limits.hpp"
#include "formats/v8/type_table.hpp"
#include "formats/v8/v8_sections.hpp"

namespace heapsnap {
namespace {

std::uint64_t checked_total(const SizeColumn& column, const ByteReader& reader) {
  return column.visit([&](const auto& sizes) {
    std::uint64_t total = 0;
    for (const std::uint64_t size : sizes) {
      total += size;
      if (total > kMaxTotalSize) {
        reader.fail(InputError::Kind::limit, "the sizes add up to over 2^62 bytes");
      }
    }
    return total;
  });
}

class NodeSink : public RecordSink {
 public:
  explicit NodeSink(V8Draft& draft)
      : draft_(draft),
        graph_(draft.graph),
        fields_(draft.header.node_fields),
        types_(draft.header.node_types, graph_.node_type_names, NodeType::undefined,
               fields_.place) {
    graph_.has_detachedness_field = detachedness_.has_value();
  }

  void resize(std::size_t count) override {
    graph_.node_types.resize(count);
    graph_.node_names.resize(count);
    graph_.node_ids.resize(count);
    graph_.self_sizes.resize(count);
    if (native_size_) graph_.native_sizes.resize(count);
    graph_.detachedness.resize(count);
    graph_.trace_node_ids.resize(count);
    graph_.first_edges.resize(count + 1);
  }

  void write(const RecordChunk& chunk) override {
    keep_wide_numbers(chunk);
    const std::size_t first = chunk.first_record;
    const auto copy = [&](std::size_t field, auto* column) {
      return convert(chunk, field, column + first,
                     [](std::uint32_t value) { return std::decay_t<decltype(*column)>{value}; });
    };
    const auto copy_low_bits = [&](std::size_t field, NumberColumn<NodeIndex>& numbers) {
      numbers.visit([&](auto& column) { copy(field, column.data()); });
    };
    convert(chunk, type_, graph_.node_types.data() + first,
            [&](std::uint32_t number) { return types_[number]; });
    copy_low_bits(id_, graph_.node_ids);
    copy_low_bits(self_size_, graph_.self_sizes);
    if (native_size_) copy_low_bits(*native_size_, graph_.native_sizes);
    copy(edge_count_, graph_.first_edges.data() + 1);
    const std::uint32_t highest_name = copy(name_, graph_.node_names.data());
    draft_.highest_string.note(highest_name, chunk.reader, [&] {
      return chunk.offset_of(find_last(chunk, name_, highest_name));
    });

    // These are nearly always zeros, which cost no memory as long as they are not written.
    if (trace_node_id_ && highest(chunk, *trace_node_id_) != 0) {
      copy(*trace_node_id_, graph_.trace_node_ids.data());
    }
    if (const std::uint32_t state = detachedness_ ? highest(chunk, *detachedness_) : 0;
        state != 0) {
      chunk.checked(find_last(chunk, *detachedness_, state), raw(Detachedness::detached),
                    "detachedness");
      convert(chunk, *detachedness_, graph_.detachedness.data() + first,
              [](std::uint32_t value) { return static_cast<Detachedness>(value); });
    }
  }

  // Turns the edge counts into starts, and adds up the sizes.
  void finish(const ByteReader& reader) {
    for (const WideField& wide : wide_fields_) wide.column->set(wide.node, wide.value);
    std::uint64_t edges = 0;
    for (EdgeIndex& entry : graph_.first_edges) {
      edges += raw(entry);
      entry = static_cast<EdgeIndex>(edges);
    }
    draft_.owned_edge_count = edges;
    graph_.total_self_size = checked_total(graph_.self_sizes, reader);
    checked_total(graph_.native_sizes, reader);
  }

 private:
  struct WideField {
    NumberColumn<NodeIndex>* column;
    NodeIndex node;
    std::uint64_t value;
  };

  // Returns the highest value.
  template <class T, class Convert>
  std::uint32_t convert(const RecordChunk& chunk, std::size_t field, T* out,
                        const Convert& conversion) const {
    const std::size_t width = width_;
    const std::uint32_t* in = chunk.values.data() + field;
    std::uint32_t most = 0;
#pragma GCC unroll 4
    for (const T* end = out + chunk.record_count; out != end; ++out, in += width) {
      most = std::max(most, *in);
      *out = conversion(*in);
    }
    return most;
  }

  std::uint32_t highest(const RecordChunk& chunk, std::size_t field) const {
    std::uint32_t most = 0;
    for (std::size_t at = field; at < chunk.values.size(); at += width_) {
      most = std::max(most, chunk.values[at]);
    }
    return most;
  }

  std::size_t find_last(const RecordChunk& chunk, std::size_t field, std::uint32_t value) const {
    std::size_t position = chunk.values.size() - width_ + field;
    while (chunk.values[position] != value) position -= width_;
    return position;
  }

  NumberColumn<NodeIndex>* wide_column(std::size_t field) const {
    if (field == id_) return &graph_.node_ids;
    if (field == self_size_) return &graph_.self_sizes;
    return field == native_size_ ? &graph_.native_sizes : nullptr;
  }

  // Widening a column would move it under the other threads, so that waits for finish().
  void keep_wide_numbers(const RecordChunk& chunk) {
    for (const WideNumber& number : chunk.wide) {
      const std::size_t field = number.position % width_;
      if (NumberColumn<NodeIndex>* const column = wide_column(field)) {
        const std::uint64_t value = chunk.checked(
            number.position, std::numeric_limits<std::uint64_t>::max(), fields_.names[field]);
        const std::lock_guard lock(wide_mutex_);
        wide_fields_.push_back(
            {column, static_cast<NodeIndex>(chunk.first_record + number.position / width_), value});
      } else if (field == type_ || field == name_ || field == edge_count_ ||
                 field == trace_node_id_ || field == detachedness_) {
        chunk.checked(number.position, 0, fields_.names[field]);
      }
    }
  }

  V8Draft& draft_;
  Graph& graph_;
  const FieldList& fields_;
  const std::size_t width_ = fields_.width();
  const std::size_t type_ = fields_.require("type");
  const std::size_t name_ = fields_.require("name");
  const std::size_t id_ = fields_.require("id");
  const std::size_t self_size_ = fields_.require("self_size");
  const std::size_t edge_count_ = fields_.require("edge_count");
  const std::optional<std::size_t> trace_node_id_ = fields_.find("trace_node_id");
  const std::optional<std::size_t> detachedness_ = fields_.find("detachedness");
  const std::optional<std::size_t> native_size_ = fields_.find("native_size");
  const TypeTable<NodeType> types_;
  std::mutex wide_mutex_;
  std::vector<WideField> wide_fields_;
};

}  // namespace

NodeIndex node_at_offset(const RecordChunk& chunk, std::size_t position, const V8Header& header) {
  const std::uint64_t width = header.node_fields.width();
  const std::uint64_t offset = chunk.checked(position, kMaxNodes * width, "node offset");
  if (offset % width != 0) {
    chunk.fail(position, "node offset " + std::to_string(offset) + " is not a multiple of the " +
                             std::to_string(width) + " node fields");
  }
  return static_cast<NodeIndex>(offset / width);
}

void read_v8_nodes(ByteReader& reader, V8Draft& draft) {
  NodeSink sink(draft);
  read_records(reader, {draft.header.node_fields.width(), kMaxNodes, draft.header.node_count},
               sink);
  sink.finish(reader);
}

}  // namespace heapsnap

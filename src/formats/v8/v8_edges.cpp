#include <algorithm>
#include <bit>
#include <limits>

#include "base/limits.hpp"
#include "formats/v8/type_table.hpp"
#include "formats/v8/v8_sections.hpp"

namespace heapsnap {
namespace {

// Divides by multiplying with an inverse modulo 2^32. A number that is no multiple of the divisor
// gives more than any true quotient, so the highest result tells whether all were multiples.
class ExactDivider {
 public:
  explicit ExactDivider(std::uint32_t divisor)
      : twos_(std::countr_zero(divisor)),
        inverse_(divisor >> twos_),
        highest_quotient_(std::numeric_limits<std::uint32_t>::max() / divisor) {
    // Newton's method doubles the correct bits each time, from three.
    for (int step = 0; step < 4; ++step) inverse_ *= 2 - (divisor >> twos_) * inverse_;
  }

  std::uint32_t divide(std::uint32_t number) const { return std::rotr(number * inverse_, twos_); }
  bool is_true_quotient(std::uint32_t result) const { return result <= highest_quotient_; }

 private:
  int twos_;
  std::uint32_t inverse_;
  std::uint32_t highest_quotient_;
};

class EdgeSink : public RecordSink {
 public:
  explicit EdgeSink(V8Draft& draft)
      : draft_(draft),
        graph_(draft.graph),
        fields_(draft.header.edge_fields),
        types_(draft.header.edge_types, graph_.edge_type_names, EdgeType::internal, fields_.place),
        divider_(static_cast<std::uint32_t>(draft.header.node_fields.width())) {}

  void resize(std::size_t count) override {
    graph_.edge_types.resize(count);
    graph_.edge_names.resize(count);
    graph_.edge_targets.resize(count);
  }

  void write(const RecordChunk& chunk) override {
    Highest highest = copy(chunk);
    if (!chunk.wide.empty() || highest.type >= draft_.header.edge_types.size() ||
        !divider_.is_true_quotient(highest.target)) {
      highest.target = check_one_by_one(chunk);
    }
    const auto offset_of_last = [&](std::size_t field, const auto& matches) {
      std::size_t record = chunk.record_count - 1;
      while (!matches(static_cast<EdgeIndex>(chunk.first_record + record))) --record;
      return chunk.offset_of(record * width_ + field);
    };
    draft_.highest_node.note(highest.target, chunk.reader, [&] {
      return offset_of_last(target_, [&](EdgeIndex edge) {
        return raw(graph_.edge_targets[edge]) == highest.target;
      });
    });
    // Every node has a name, so string 0 is checked anyway.
    if (highest.string == 0) return;
    draft_.highest_string.note(highest.string, chunk.reader, [&] {
      return offset_of_last(name_, [&](EdgeIndex edge) {
        return graph_.edge_names[edge] == highest.string &&
               !Graph::is_indexed(graph_.edge_types[edge]);
      });
    });
  }

 private:
  struct Highest {
    std::uint32_t type = 0;
    std::uint32_t string = 0;
    std::uint32_t target = 0;
  };

  // One simple loop per column, so that the compiler can vectorise the later ones.
  Highest copy(const RecordChunk& chunk) const {
    const std::size_t count = chunk.record_count;
    EdgeType* const types = graph_.edge_types.data() + chunk.first_record;
    std::uint32_t* const names = graph_.edge_names.data() + chunk.first_record;
    NodeIndex* const targets = graph_.edge_targets.data() + chunk.first_record;
    const std::uint32_t* record = chunk.values.data();
    const auto [width, type, name, target] = std::array{width_, type_, name_, target_};
    const ExactDivider divider = divider_;
    Highest highest;
    for (std::size_t i = 0; i < count; ++i, record += width) {
      highest.type = std::max(highest.type, record[type]);
      names[i] = record[name];
      targets[i] = NodeIndex{divider.divide(record[target])};
      types[i] = types_[record[type]];
    }
    for (std::size_t i = 0; i < count; ++i) {
      highest.string = std::max(highest.string, Graph::is_indexed(types[i]) ? 0 : names[i]);
      highest.target = std::max(highest.target, raw(targets[i]));
    }
    return highest;
  }

  // The slow way, which knows wide numbers and finds the first fault. Returns the highest target.
  std::uint32_t check_one_by_one(const RecordChunk& chunk) const {
    NodeIndex highest_target{};
    for (std::size_t record = 0; record < chunk.record_count; ++record) {
      const std::size_t start = record * width_;
      const auto edge = static_cast<EdgeIndex>(chunk.first_record + record);
      const std::int64_t type = chunk.value(start + type_);
      if (type < 0 || type >= std::ssize(draft_.header.edge_types)) {
        chunk.fail(start + type_, "edge type " + std::to_string(type) + " is out of range");
      }
      // Newer V8s write element indexes from 2^31 up as negative numbers. The low bits are right.
      if (!Graph::is_indexed(graph_.edge_types[edge])) {
        chunk.checked(start + name_, kMaxStrings, "string");
      }
      graph_.edge_targets[edge] = node_at_offset(chunk, start + target_, draft_.header);
      highest_target = std::max(highest_target, graph_.edge_targets[edge]);
    }
    return raw(highest_target);
  }

  V8Draft& draft_;
  Graph& graph_;
  const FieldList& fields_;
  const std::size_t width_ = fields_.width();
  const std::size_t type_ = fields_.require("type");
  const std::size_t name_ = fields_.require("name_or_index");
  const std::size_t target_ = fields_.require("to_node");
  const TypeTable<EdgeType> types_;
  const ExactDivider divider_;
};

}  // namespace

void read_v8_edges(ByteReader& reader, V8Draft& draft) {
  EdgeSink sink(draft);
  read_records(reader, {draft.header.edge_fields.width(), kMaxEdges, draft.header.edge_count},
               sink);
}

}  // namespace heapsnap

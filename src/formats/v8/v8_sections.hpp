// The readers of a V8-format file's sections. Each starts at its section's value.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "formats/json/record_array.hpp"
#include "formats/v8/highest_index.hpp"
#include "formats/v8/v8_header.hpp"
#include "heapsnap/graph.hpp"
#include "io/byte_reader.hpp"

namespace heapsnap {

/// A graph in the making. Its indexes cannot be trusted until the highest ones are checked.
struct V8Draft {
  V8Header header;
  Graph graph;
  HighestIndex highest_node;
  HighestIndex highest_string;
  HighestIndex highest_trace_function;
  std::uint64_t owned_edge_count = 0;  ///< the sum of the nodes' edge counts
};

/// The node that an offset into "nodes" stands for. Throws InputError if it starts no record.
NodeIndex node_at_offset(const RecordChunk& chunk, std::size_t position, const V8Header& header);

/// Calls `read` with each record's first position, in order.
void read_each_record(ByteReader& reader, const FieldList& fields,
                      std::function<void(const RecordChunk&, std::size_t)> read);

void read_v8_nodes(ByteReader& reader, V8Draft& draft);
void read_v8_edges(ByteReader& reader, V8Draft& draft);
void read_v8_locations(ByteReader& reader, V8Draft& draft);
void read_v8_samples(ByteReader& reader, V8Draft& draft);
void read_v8_trace_functions(ByteReader& reader, V8Draft& draft);
void read_v8_trace_tree(ByteReader& reader, V8Draft& draft);
void read_v8_scopes(ByteReader& reader, V8Draft& draft);
void read_v8_scope_variables(ByteReader& reader, V8Draft& draft);
void read_v8_scope_uses(ByteReader& reader, V8Draft& draft);

}  // namespace heapsnap

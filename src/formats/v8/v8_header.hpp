// The "snapshot" section of a V8-format file, which says how to read the others.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "heapsnap/error.hpp"
#include "io/byte_reader.hpp"

namespace heapsnap {

/// The fields of one kind of record, in the file's order.
struct FieldList {
  std::string key;  ///< in `meta`
  std::vector<std::string> names;
  InputError::Place place;

  std::size_t width() const { return names.size(); }
  std::optional<std::size_t> find(std::string_view name) const;
  /// Throws InputError if there is no such field.
  std::size_t require(std::string_view name) const;
};

struct V8Header {
  InputError::Place place;
  FieldList node_fields;
  FieldList edge_fields;
  FieldList location_fields;
  FieldList sample_fields;
  FieldList trace_function_fields;
  FieldList trace_node_fields;
  FieldList scope_fields;
  FieldList scope_variable_fields;
  FieldList scope_use_fields;
  std::vector<std::string> node_types;
  std::vector<std::string> edge_types;
  /// The counts are hints: some producers write 0, or too few.
  std::uint64_t node_count = 0;
  std::uint64_t edge_count = 0;
  std::uint64_t root_offset = 0;
  std::uint64_t extra_native_bytes = 0;
  /// What a copy that heapsnap wrote says of its original.
  bool has_unstable_ids = false;
  bool is_partial = false;
};

V8Header read_v8_header(ByteReader& reader);

}  // namespace heapsnap

// The three sections in which Chromium says which code uses which captured variable.
#include <array>
#include <optional>

#include "formats/json/json_scanner.hpp"
#include "formats/v8/v8_sections.hpp"

namespace heapsnap {
namespace {

// Calls `add` with each record's named fields. A section that lacks one of them is passed over.
template <std::size_t Count, class Add>
void read_scope_section(ByteReader& reader, const FieldList& fields,
                        const std::array<const char*, Count>& names, const Add& add) {
  std::array<std::size_t, Count> positions{};
  for (std::size_t i = 0; i < Count; ++i) {
    const std::optional<std::size_t> position = fields.find(names[i]);
    if (!position) return json::skip_value(reader);
    positions[i] = *position;
  }
  read_each_record(reader, fields, [&](const RecordChunk& chunk, std::size_t start) {
    std::array<std::uint32_t, Count> values{};
    for (std::size_t i = 0; i < Count; ++i) {
      values[i] = static_cast<std::uint32_t>(chunk.value(start + positions[i]));
    }
    add(values);
  });
}

}  // namespace

void read_v8_scopes(ByteReader& reader, V8Draft& draft) {
  constexpr std::array kFields{"script_node_index", "scope_id", "depth", "scope_context_vars_count",
                               "scope_uses_count"};
  const auto width = static_cast<std::uint32_t>(draft.header.node_fields.width());
  read_scope_section(reader, draft.header.scope_fields, kFields, [&](const auto& record) {
    const auto [offset, id, depth, variables, uses] = record;
    draft.graph.scopes.push_back({offset % width == 0 ? NodeIndex{offset / width} : kNoNode,
                                  static_cast<std::int32_t>(id), depth, variables, uses});
  });
}

void read_v8_scope_variables(ByteReader& reader, V8Draft& draft) {
  read_scope_section(
      reader, draft.header.scope_variable_fields, std::array{"name"},
      [&](const auto& record) { draft.graph.scope_variables.push_back(StringIndex{record[0]}); });
}

void read_v8_scope_uses(ByteReader& reader, V8Draft& draft) {
  read_scope_section(
      reader, draft.header.scope_use_fields, std::array{"declaring_scope_id", "slot_index"},
      [&](const auto& record) {
        draft.graph.scope_uses.push_back({static_cast<std::int32_t>(record[0]), record[1]});
      });
}

}  // namespace heapsnap

// The snapshots of JavaScriptCore, which Bun and Safari run on. docs/formats.md gives the mapping.
#pragma once

#include <optional>
#include <string_view>

#include "formats/stored_section.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// Whether the format has this top-level key.
bool is_jsc_key(std::string_view key);
bool is_jsc_heap(const StoredSections& sections);

/// `damage` is what ended the file early, if anything did; see V8Reader::finish().
Graph read_jsc_heap(const StoredSections& sections, const ByteReader& file,
                    std::optional<InputError> damage);

}  // namespace heapsnap

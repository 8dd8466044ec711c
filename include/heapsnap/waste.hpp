// Memory that a program could save without behaving differently.
// These are plain values that own their data. The function is safe to call from any thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "heapsnap/export.hpp"
#include "heapsnap/index_types.hpp"

namespace heapsnap {

class Snapshot;

enum class WasteKind : std::uint8_t {
  duplicate_strings,
  sliced_strings,
  duplicate_objects,
  empty_collections,
  sparse_arrays,
  dictionary_objects,
  unused_captures,
  duplicate_packages,
  source_text,
};

/// Such as "duplicate strings".
HEAPSNAP_API std::string_view to_string(WasteKind kind);

/// Things of one kind that are held in one way. It has no value from the heap, only names.
struct WasteRow {
  WasteKind kind{};
  std::uint64_t size = 0;  ///< that would be saved; no byte is in two rows
  std::uint64_t count = 0;
  std::string name;  ///< their class, or the variable, package or script
  std::string path;
  std::string owner;  ///< as in owners()
  std::string advice;
  bool certain = true;   ///< false if it rests on something that the file does not record
  std::uint64_t id = 0;  ///< of the largest of them, to which `path` leads
  NodeIndex index{};     ///< likewise
};

struct WasteOptions {
  std::uint64_t min_size = 1000;  ///< of a row
  std::size_t limit = 100;        ///< the most rows
};

struct Waste {
  std::uint64_t total_size = 0;    ///< the heap's
  std::uint64_t wasted_size = 0;   ///< of the rows, and of what is too small for one
  std::vector<WasteRow> rows;      ///< largest first
  std::vector<std::string> notes;  ///< what this file cannot show
};

HEAPSNAP_API Waste find_waste(const Snapshot& snapshot, const WasteOptions& options = {});

}  // namespace heapsnap

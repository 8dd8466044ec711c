#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "formats/v8/v8_sections.hpp"
#include "heapsnap/graph.hpp"
#include "io/byte_reader.hpp"

namespace heapsnap {

/// Reads and validates a .heapsnapshot or .heaptimeline, one section at a time, in any order.
class V8Reader {
 public:
  /// Whether a key other than "snapshot" names a section that is read.
  static bool knows(std::string_view key);

  /// Reads the "snapshot" section, which `file` is at.
  explicit V8Reader(ByteReader& file);

  /// Reads the value that `reader` is at, or passes over it.
  void read_section(const std::string& key, ByteReader& reader);

  /// `damage` is what ended the file early, if anything did. It is thrown with an account of what
  /// is missing, unless the options ask to salvage and there is something to salvage.
  Graph finish(std::optional<InputError> damage) &&;

 private:
  bool has(const std::string& section) const { return section_ends_.contains(section); }
  std::optional<InputError> missing_section() const;
  std::string describe_loss(const InputError& damage) const;
  void salvage(const InputError& damage);
  void validate_structure();
  [[noreturn]] void fail_in(const std::string& section, std::string cause) const;

  ByteReader& file_;
  V8Draft draft_;
  std::map<std::string, std::uint64_t> section_ends_;
};

}  // namespace heapsnap

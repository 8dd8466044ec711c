#include "formats/source_map/source_map.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "engines/script_urls.hpp"
#include "formats/json/json_scanner.hpp"

// Embedded sources may hold lone surrogates, which simdjson refuses; hence the scanner.
namespace heapsnap {
namespace {

std::string read_string_or_null(ByteReader& reader) {
  if (json::peek(reader) == '"') return valid_utf8(json::read_string(reader));
  json::skip_value(reader);
  return {};
}

// The "mappings" string: lines of segments, each of numbers that are relative to the one before.
class MappingsDecoder {
 public:
  MappingsDecoder(const ByteReader& reader, std::uint64_t offset, SourceMap& map)
      : reader_(reader), offset_(offset), map_(map) {}

  void decode(std::string_view text) {
    text_ = text;
    while (!text_.empty()) {
      if (text_[0] == ';') {
        ++line_;
        fields_[0] = 0;
      }
      if (at_separator()) {
        text_.remove_prefix(1);
      } else {
        read_segment();
      }
    }
  }

 private:
  bool at_separator() const { return text_.empty() || text_[0] == ',' || text_[0] == ';'; }

  [[noreturn]] void fail(const char* cause) const {
    reader_.fail_at(offset_, InputError::Kind::malformed,
                    "the mappings of generated line " + std::to_string(line_ + 1) + " " + cause);
  }

  void read_segment() {
    std::size_t count = 0;
    for (; !at_separator() && count < fields_.size(); ++count) {
      fields_[count] += read_number();
      if (!std::in_range<std::int32_t>(fields_[count]) || fields_[count] < 0)
        fail("are out of range");
    }
    if (!at_separator() || count == 2 || count == 3) fail("have a wrong number of fields");
    const auto field = [&](std::size_t i) {
      return i < count ? static_cast<std::uint32_t>(fields_[i]) : SourceMap::kNone;
    };
    if ((count > 1 && field(1) >= map_.sources.size()) ||
        (count > 4 && field(4) >= map_.names.size())) {
      fail("name a source or a name that is not listed");
    }
    map_.segments.push_back({{line_, field(0)}, field(1), {field(2), field(3)}, field(4)});
  }

  // Base-64 digits of five bits and a continuation flag. The lowest bit is the sign.
  std::int64_t read_number() {
    constexpr std::string_view kDigits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::int64_t value = 0;
    // Any number of zeros may follow the 32 bits of a value.
    for (int shift = 0; !text_.empty(); shift = std::min(shift + 5, 35)) {
      const std::size_t digit = kDigits.find(text_[0]);
      if (digit == std::string_view::npos) break;
      text_.remove_prefix(1);
      value |= static_cast<std::int64_t>(digit & 31) << shift;
      if (value >> 32 != 0) fail("are out of range");
      if (digit < 32) return (value & 1) != 0 ? -(value >> 1) : value >> 1;
    }
    fail("hold a broken number");
  }

  const ByteReader& reader_;
  std::uint64_t offset_;
  SourceMap& map_;
  std::string_view text_;
  std::uint32_t line_ = 0;
  std::array<std::int64_t, 5> fields_{};
};

SourceMap read_map_object(ByteReader& reader, bool may_have_sections);

void append_section(ByteReader& reader, SourceMap& whole) {
  SourceMap::Position start{};
  SourceMap part;
  json::read_object(reader, [&](const std::string& key) {
    if (key == "map") {
      part = read_map_object(reader, false);
    } else if (key == "offset") {
      json::read_object(reader, [&](const std::string& axis) {
        (axis == "line" ? start.line : start.column) =
            static_cast<std::uint32_t>(json::read_unsigned(reader));
      });
    } else {
      json::skip_value(reader);
    }
  });
  for (SourceMap::Segment segment : part.segments) {
    if (segment.generated.line == 0) segment.generated.column += start.column;
    segment.generated.line += start.line;
    if (segment.source != SourceMap::kNone) segment.source += whole.sources.size();
    if (segment.name != SourceMap::kNone) segment.name += whole.names.size();
    whole.segments.push_back(segment);
  }
  std::ranges::move(part.sources, std::back_inserter(whole.sources));
  std::ranges::move(part.names, std::back_inserter(whole.names));
}

SourceMap read_map_object(ByteReader& reader, bool may_have_sections) {
  SourceMap map;
  SourceMap sections;
  std::string root;
  std::vector<std::string> contents;
  bool has_sections = false;
  std::optional<std::string> mappings;
  std::uint64_t mappings_offset = 0;
  json::read_object(reader, [&](const std::string& key) {
    if (key == "sources") {
      json::read_array(reader, [&] { map.sources.push_back({read_string_or_null(reader), {}}); });
    } else if (key == "sourcesContent") {
      json::read_array(reader, [&] { contents.push_back(read_string_or_null(reader)); });
    } else if (key == "names") {
      json::read_array(reader, [&] { map.names.push_back(read_string_or_null(reader)); });
    } else if (key == "sourceRoot") {
      root = read_string_or_null(reader);
    } else if (key == "mappings") {
      mappings_offset = reader.offset();
      mappings = json::read_string(reader);
    } else if (key == "sections" && may_have_sections) {
      has_sections = true;
      json::read_array(reader, [&] { append_section(reader, sections); });
    } else {
      json::skip_value(reader);
    }
  });
  if (has_sections) return sections;
  if (!mappings)
    reader.fail(InputError::Kind::unrecognized, "not a source map: it has no \"mappings\"");
  if (!root.empty() && !root.ends_with('/')) root += '/';
  for (std::size_t i = 0; i < map.sources.size(); ++i) {
    map.sources[i].name = resolve_url(root, map.sources[i].name);
    if (i < contents.size()) map.sources[i].content = std::move(contents[i]);
  }
  MappingsDecoder(reader, mappings_offset, map).decode(*mappings);
  return map;
}

}  // namespace

const SourceMap::Segment* SourceMap::find(Position generated) const {
  const auto after = std::ranges::upper_bound(segments, generated, {}, &Segment::generated);
  if (after == segments.begin()) return nullptr;
  const Segment& segment = after[-1];
  return segment.generated.line == generated.line && segment.source != kNone ? &segment : nullptr;
}

SourceMap read_source_map(ByteReader& reader) {
  // Some servers put a line that starts so before a map, so that it cannot be run as a script.
  constexpr std::string_view kGuard = ")]}'";
  if (reader.peek(kGuard.size()).starts_with(kGuard)) {
    for (auto rest = reader.peek();
         !rest.empty() && rest[0] != '\n' && rest[0] != '\r' && rest[0] != '{';
         rest = reader.peek())
      reader.skip(1);
  }
  SourceMap map = read_map_object(reader, true);
  std::ranges::stable_sort(map.segments, {}, &SourceMap::Segment::generated);
  return map;
}

}  // namespace heapsnap

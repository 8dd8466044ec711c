#include "formats/v8/v8_header.hpp"

#include <algorithm>
#include <new>

#include <simdjson.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "engines/ark_names.hpp"
#include "formats/json/json_scanner.hpp"

namespace heapsnap {
namespace {

using JsonValue = simdjson::simdjson_result<simdjson::dom::element>;

// Ark spells one type its own way. Its hidden edges have names, as only V8's internal ones do.
void translate_ark_types(V8Header& header) {
  const auto sliced = std::ranges::find(header.node_types, ark::kSlicedStringType);
  const bool is_ark = sliced != header.node_types.end() || header.node_fields.find("native_size");
  if (sliced != header.node_types.end()) *sliced = "sliced string";
  if (is_ark) std::ranges::replace(header.edge_types, std::string("hidden"), "internal");
}

class HeaderParser {
 public:
  HeaderParser(JsonValue snapshot, InputError::Place place)
      : snapshot_(snapshot), meta_(snapshot["meta"]), place_(std::move(place)) {}

  V8Header parse() const {
    if (!meta_.is_object()) fail("there is no \"meta\" object to describe the fields");
    V8Header header{
        .place = place_,
        .node_fields = fields("node_fields"),
        .edge_fields = fields("edge_fields"),
        .location_fields = fields("location_fields"),
        .sample_fields = fields("sample_fields"),
        .trace_function_fields = fields("trace_function_info_fields"),
        .trace_node_fields = fields("trace_node_fields"),
        .scope_fields = fields("scope_fields"),
        .scope_variable_fields = fields("scope_context_var_fields"),
        .scope_use_fields = fields("scope_use_fields"),
        .node_types = {},
        .edge_types = {},
        .node_count = hint("node_count"),
        .edge_count = hint("edge_count"),
        .root_offset = number("root_index"),
        .extra_native_bytes = number("extra_native_bytes"),
        .has_unstable_ids = flag("heapsnap_unstable_ids"),
        .is_partial = flag("heapsnap_partial"),
    };
    header.node_types = types("node_types", header.node_fields);
    header.edge_types = types("edge_types", header.edge_fields);
    translate_ark_types(header);
    return header;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(InputError::Kind::malformed, place_, cause);
  }

  std::vector<std::string> names(const JsonValue& value, const std::string& key) const {
    const std::string complaint = "meta." + key + " does not list names";
    simdjson::dom::array array;
    if (value.get(array) != simdjson::SUCCESS) fail(complaint);
    std::vector<std::string> result;
    for (const simdjson::dom::element item : array) {
      std::string_view name;
      if (item.get(name) != simdjson::SUCCESS) fail(complaint);
      result.emplace_back(name);
    }
    return result;
  }

  // A missing list is an error only if a section turns out to need it.
  FieldList fields(const std::string& key) const {
    const JsonValue value = meta_[key];
    const bool is_missing = value.error() == simdjson::NO_SUCH_FIELD;
    return {key, is_missing ? std::vector<std::string>{} : names(value, key), place_};
  }

  // The list stands where its field does, unless a tool reordered the fields alone.
  std::vector<std::string> types(const std::string& key, const FieldList& fields) const {
    const JsonValue own = meta_[key].at(fields.require("type"));
    return names(own.is_array() ? own : meta_[key].at(0), key);
  }

  std::uint64_t hint(const char* key) const {
    std::uint64_t value = 0;
    return snapshot_[key].get(value) == simdjson::SUCCESS ? value : 0;
  }

  bool flag(const char* key) const {
    bool value = false;
    return snapshot_[key].get(value) == simdjson::SUCCESS && value;
  }

  std::uint64_t number(const std::string& key) const {
    std::uint64_t value = 0;
    const simdjson::error_code status = snapshot_[key].get(value);
    if (status == simdjson::NO_SUCH_FIELD) return 0;
    if (status != simdjson::SUCCESS || value > kMaxTotalSize) fail(key + " is out of range");
    return value;
  }

  JsonValue snapshot_;
  JsonValue meta_;
  InputError::Place place_;
};

}  // namespace

std::optional<std::size_t> FieldList::find(std::string_view name) const {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<std::size_t>(found - names.begin());
}

std::size_t FieldList::require(std::string_view name) const {
  if (const std::optional<std::size_t> position = find(name)) return *position;
  throw InputError(InputError::Kind::malformed, place,
                   "meta." + key + " has no field \"" + std::string(name) + "\"");
}

V8Header read_v8_header(ByteReader& reader) {
  json::peek(reader);
  InputError::Place place{reader.file(), reader.section(), reader.offset()};
  const std::string text = valid_utf8(json::copy_value(reader, kMaxHeaderBytes));
  simdjson::dom::parser parser;
  const JsonValue snapshot = parser.parse(text);
  if (snapshot.error() != simdjson::SUCCESS) {
    if (snapshot.error() == simdjson::MEMALLOC) throw std::bad_alloc();
    const bool is_too_deep = snapshot.error() == simdjson::DEPTH_ERROR;
    throw InputError(is_too_deep ? InputError::Kind::limit : InputError::Kind::malformed,
                     std::move(place),
                     std::string("not valid JSON: ") + simdjson::error_message(snapshot.error()));
  }
  return HeaderParser(snapshot, std::move(place)).parse();
}

}  // namespace heapsnap

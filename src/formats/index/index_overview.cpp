#include "formats/index/index_overview.hpp"

#include <limits>
#include <type_traits>
#include <utility>

#include <simdjson.h>

#include "base/text.hpp"
#include "heapsnap/error.hpp"

namespace heapsnap {
namespace {

using Script = std::pair<std::uint32_t, std::string>;

template <class Overview, class GraphType>
struct OverviewDocument {
  Overview& overview;
  GraphType& graph;
  std::vector<Script> scripts;
};

// Each record's keys, listed once for both writing and reading.
template <class Record, class Field>
void for_each_key(Record& r, const Field& field) {
  using Type = std::remove_const_t<Record>;
  if constexpr (std::is_same_v<Type, Location>) {
    field("script_id", r.script_id);
    field("line", r.line);
    field("column", r.column);
  } else if constexpr (std::is_same_v<Type, Script>) {
    field("id", r.first);
    field("name", r.second);
  } else if constexpr (std::is_same_v<Type, ClassSummary>) {
    field("name", r.name);
    field("location", r.location);
    field("script_name", r.script_name);
    field("count", r.count);
    field("distance", r.distance);
    field("shallow_size", r.shallow_size);
    field("retained_size", r.retained_size);
    field("native_size", r.native_size);
    field("retained_native_size", r.retained_native_size);
  } else if constexpr (std::is_same_v<Type, Statistics>) {
    field("total", r.total);
    field("v8_heap", r.v8_heap);
    field("native", r.native);
    field("code", r.code);
    field("strings", r.strings);
    field("js_arrays", r.js_arrays);
    field("typed_arrays", r.typed_arrays);
    field("system", r.system);
    field("other_js", r.other_js);
    field("other_native", r.other_native);
  } else {
    field("node_count", r.overview.outline.node_count);
    field("edge_count", r.overview.outline.edge_count);
    field("total_size", r.overview.outline.total_size);
    field("is_partial", r.overview.outline.is_partial);
    field("reader_warnings", r.overview.outline.warnings);
    field("root", r.graph.root);
    field("node_types", r.graph.node_type_names);
    field("edge_types", r.graph.edge_type_names);
    field("extra_native_bytes", r.graph.extra_native_bytes);
    field("has_detachedness_field", r.graph.has_detachedness_field);
    field("has_stable_ids", r.graph.has_stable_ids);
    field("warnings", r.overview.warnings);
    field("statistics", r.overview.statistics);
    field("scripts", r.scripts);
    field("classes", r.overview.classes);
  }
}

template <class T>
void write_json(std::string& text, const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    text += value ? "true" : "false";
  } else if constexpr (std::is_scalar_v<T>) {
    text += std::to_string(raw(value));
  } else if constexpr (std::is_same_v<T, std::string>) {
    text += json_quoted(valid_utf8(value));
  } else if constexpr (requires { value.has_value(); }) {
    value ? write_json(text, *value) : void(text += "null");
  } else if constexpr (requires { value.begin(); }) {
    text += '[';
    for (const auto& item : value) write_json(text.append(text.back() == '[' ? "" : ","), item);
    text += ']';
  } else {
    text += '{';
    for_each_key(value, [&](std::string_view key, const auto& member) {
      write_json(text.append(text.back() == '{' ? "\"" : ",\"").append(key).append("\":"), member);
    });
    text += '}';
  }
}

template <class T>
void read_json(simdjson::dom::element json, T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    value = json.get_bool();
  } else if constexpr (std::is_scalar_v<T>) {
    const std::int64_t number = json.get_int64();
    if (!std::in_range<decltype(raw(value))>(number)) throw Error("a number is out of range");
    value = static_cast<T>(number);
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = json.get_string().value();
  } else if constexpr (requires { value.has_value(); }) {
    if (!json.is_null()) read_json(json, value.emplace());
  } else if constexpr (requires { value.begin(); }) {
    value.clear();
    const simdjson::dom::array items = json.get_array();
    for (const simdjson::dom::element item : items) read_json(item, value.emplace_back());
  } else {
    for_each_key(value, [&](std::string_view key, auto& member) { read_json(json[key], member); });
  }
}

}  // namespace

std::string write_overview(const IndexOverview& overview, const Graph& graph) {
  std::string text;
  write_json(text,
             OverviewDocument<const IndexOverview, const Graph>{
                 overview, graph, {overview.script_names.begin(), overview.script_names.end()}});
  return text;
}

IndexOverview parse_overview(const std::string& text, Graph& graph) {
  IndexOverview overview;
  OverviewDocument<IndexOverview, Graph> document{overview, graph, {}};
  try {
    simdjson::dom::parser parser;
    read_json(parser.parse(text), document);
  } catch (const simdjson::simdjson_error& error) {
    throw Error(error.what());
  }
  overview.script_names = {document.scripts.begin(), document.scripts.end()};
  graph.total_self_size = overview.outline.total_size;
  graph.is_partial = overview.outline.is_partial;
  graph.warnings = overview.outline.warnings;
  return overview;
}

}  // namespace heapsnap

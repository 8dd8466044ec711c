#include "formats/v8/v8_writer.hpp"

#include <array>
#include <charconv>
#include <initializer_list>
#include <string>
#include <utility>

#include "base/text.hpp"

namespace heapsnap {
namespace {

std::string json_list_of(const std::vector<std::string>& names) {
  std::string list;
  for (const std::string& name : names)
    list.append(list.empty() ? "" : ",").append(json_quoted(name));
  return "[" + list + "]";
}

class V8Writer {
 public:
  V8Writer(const Graph& graph, const GraphText& text, Task& task,
           const std::function<void(std::string_view)>& sink)
      : graph_(graph), text_(text), task_(task), sink_(sink) {
    if (!graph.trace_nodes.empty()) node_fields_.emplace_back("trace_node_id");
    if (graph.has_detachedness_field) node_fields_.emplace_back("detachedness");
    if (graph.native_sizes.size() != 0) node_fields_.emplace_back("native_size");
  }

  void write() {
    task_.begin("writing", graph_.node_count() + graph_.edge_count() + text_.strings.size());
    write_header();
    write_nodes();
    write_edges();
    write_trace_functions();
    write_trace_tree();
    open_section("samples");
    for (const TimelineSample& sample : graph_.samples) {
      write_record({sample.timestamp_us, sample.last_id});
    }
    open_section("locations");
    for (const auto [node, number] : graph_.located_nodes) {
      const Location& location = graph_.locations[number];
      write_record({offset_of(node), location.script_id, location.line, location.column});
    }
    open_section("strings");
    for (const StringIndex index : IndexRange<StringIndex>(text_.strings.size())) {
      start_item();
      buffer_ += json_quoted(text_.strings.exact(index));
      end_record();
    }
    sink_(buffer_ + "]}\n");
  }

 private:
  void write_header() {
    std::string node_types = json_list_of(graph_.node_type_names) + R"(,"string")";
    for (std::size_t field = 2; field < node_fields_.size(); ++field) node_types += R"(,"number")";
    buffer_ =
        R"({"snapshot":{"meta":{"node_fields":)" + json_list_of(node_fields_) +
        R"(,"node_types":[)" + node_types +
        R"(],"edge_fields":["type","name_or_index","to_node"],"edge_types":[)" +
        json_list_of(graph_.edge_type_names) +
        R"(,"string_or_number","node"],"trace_function_info_fields":["function_id","name",)"
        R"("script_name","script_id","line","column"],"trace_node_fields":["id",)"
        R"("function_info_index","count","size","children"],"sample_fields":["timestamp_us",)"
        R"("last_assigned_id"],"location_fields":["object_index","script_id","line","column"]})";
    const auto add = [&](std::string_view key, std::uint64_t number) {
      buffer_.append(",\"").append(key).append("\":").append(std::to_string(number));
    };
    add("node_count", graph_.node_count());
    add("edge_count", graph_.edge_count());
    add("trace_function_count", text_.trace_functions.size());
    add("extra_native_bytes", graph_.extra_native_bytes);
    if (raw(graph_.root) != 0) add("root_index", offset_of(graph_.root));
    if (!graph_.has_stable_ids) buffer_ += R"(,"heapsnap_unstable_ids":true)";
    if (graph_.is_partial) buffer_ += R"(,"heapsnap_partial":true)";
    buffer_.append(",").append(kRedactedMark);
    buffer_ += "},\n\"nodes\":[";
  }

  void write_nodes() {
    for (const NodeIndex node : graph_.nodes()) {
      write_numbers({raw(graph_.node_types[node]), raw(text_.node_names[node]),
                     graph_.node_ids[node], graph_.self_sizes[node], graph_.edges(node).size()});
      if (!graph_.trace_nodes.empty()) write_numbers({graph_.trace_node_ids[node]});
      if (graph_.has_detachedness_field) write_numbers({raw(graph_.detachedness[node])});
      if (graph_.native_sizes.size() != 0) write_numbers({graph_.native_sizes[node]});
      end_record();
    }
  }

  void write_edges() {
    open_section("edges");
    for (const EdgeIndex edge : IndexRange<EdgeIndex>(graph_.edge_count())) {
      write_record({raw(graph_.edge_types[edge]), text_.edge_names[edge],
                    offset_of(graph_.edge_targets[edge])});
    }
  }

  void write_trace_functions() {
    open_section("trace_function_infos");
    std::uint64_t id = 0;
    for (const auto& [name, script_name, at] : text_.trace_functions) {
      write_record({id++, raw(name), raw(script_name), at.script_id, at.line, at.column});
    }
  }

  // The records are in the order of the file that they came from, which is depth first.
  void write_trace_tree() {
    open_section("trace_tree");
    std::vector<std::uint32_t> open_records;
    const auto close_record = [&] {
      buffer_ += ']';
      is_first_item_ = false;
      open_records.pop_back();
    };
    for (std::uint32_t position = 0; position < graph_.trace_nodes.size(); ++position) {
      const TraceNode& record = graph_.trace_nodes[position];
      while (!open_records.empty() && open_records.back() != record.parent) close_record();
      write_record({record.id, record.function, record.count, record.size});
      buffer_ += ",[";
      is_first_item_ = true;
      open_records.push_back(position);
    }
    while (!open_records.empty()) close_record();
  }

  std::uint64_t offset_of(NodeIndex node) const { return raw(node) * node_fields_.size(); }

  void open_section(std::string_view key) {
    buffer_.append("],\n\"").append(key).append("\":[");
    is_first_item_ = true;
  }

  void start_item() {
    if (!std::exchange(is_first_item_, false)) buffer_ += ',';
  }

  void write_numbers(std::initializer_list<std::uint64_t> numbers) {
    for (const std::uint64_t number : numbers) {
      start_item();
      std::array<char, 20> digits{};
      buffer_.append(digits.data(),
                     std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
    }
  }

  void write_record(std::initializer_list<std::uint64_t> numbers) {
    write_numbers(numbers);
    end_record();
  }

  void end_record() {
    buffer_ += '\n';
    ++buffered_records_;
    if (buffer_.size() < (std::size_t{1} << 20)) return;
    sink_(buffer_);
    buffer_.clear();
    task_.advance(std::exchange(buffered_records_, 0));
    task_.poll();
  }

  const Graph& graph_;
  const GraphText& text_;
  Task& task_;
  const std::function<void(std::string_view)>& sink_;
  std::vector<std::string> node_fields_{"type", "name", "id", "self_size", "edge_count"};
  std::string buffer_;
  std::uint64_t buffered_records_ = 0;
  bool is_first_item_ = true;
};

}  // namespace

void write_v8_snapshot(const Graph& graph, const GraphText& text, Task& task,
                       const std::function<void(std::string_view)>& sink) {
  V8Writer(graph, text, task, sink).write();
}

}  // namespace heapsnap

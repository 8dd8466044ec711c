#include "heapsnap/text_columns.hpp"

#include <optional>
#include <utility>

#include "analysis/heap/heap.hpp"
#include "analysis/values/primitives.hpp"
#include "graph/string_interner.hpp"

namespace heapsnap {
namespace {

// Gives each distinct text a code. Most rows have one of the graph's strings, which is hashed once.
class TextCoder {
 public:
  TextCoder(const Heap& heap, StringPool& texts)
      : strings_(heap.graph().strings), interner_(texts), codes_plus_one_(strings_.size()) {}

  StringIndex code(std::string_view text) { return interner_.intern(text); }
  StringIndex code(StringIndex string) {
    std::uint32_t& known = codes_plus_one_[string];
    if (known == 0) known = raw(code(strings_[string])) + 1;
    return StringIndex{known - 1};
  }

 private:
  const StringPool& strings_;
  StringInterner interner_;
  Column<StringIndex, std::uint32_t> codes_plus_one_;
};

Snapshot snapshot_holding(const Node& node) { return node.snapshot(); }
Snapshot snapshot_holding(const Reference& reference) { return reference.target().snapshot(); }

template <class List, class CodeOf>
TextColumn encode_texts(const List& list, const CodeOf& code_of) {
  TextColumn column;
  if (list.empty()) return column;
  const Snapshot snapshot = snapshot_holding(list[0]);
  const Heap& heap = snapshot.heap();
  Task task(heap.options());
  task.begin("names");
  TextCoder coder(heap, column.texts);
  column.codes.resize(list.size());
  for (std::size_t row = 0; row < list.size(); ++row) {
    task.poll(row + 1);
    column.codes[row] = code_of(heap, task, coder, list.indexes()[row]);
  }
  return column;
}

}  // namespace

TextColumn node_names(const NodeList& nodes) {
  return encode_texts(nodes, [](const Heap& heap, Task& task, TextCoder& coder, NodeIndex node) {
    const DisplayNames& names = heap.display_names(task);
    return names.is_composed(node) ? coder.code(names[node])
                                   : coder.code(heap.graph().node_names[node]);
  });
}

TextColumn node_values(const NodeList& nodes) {
  return encode_texts(nodes, [](const Heap& heap, Task& task, TextCoder& coder, NodeIndex node) {
    const std::optional<std::string> value = primitive_value(heap, task, node);
    return value ? coder.code(*value) : kNoText;
  });
}

TextColumn edge_names(const ReferenceList& references) {
  return encode_texts(references, [](const Heap& heap, Task&, TextCoder& coder, EdgeIndex edge) {
    const Graph& graph = heap.graph();
    const EdgeType type = graph.edge_types[edge];
    // A shortcut's name may be a number in another spelling.
    return Graph::is_indexed(type) || type == EdgeType::shortcut
               ? coder.code(graph.edge_name(edge))
               : coder.code(StringIndex{graph.edge_names[edge]});
  });
}

const NodeColumn<ClassIndex>& class_indexes(const Snapshot& snapshot) {
  Task task(snapshot.heap().options());
  return snapshot.heap().classes(task).of_node;
}

std::vector<std::string> class_names(const Snapshot& snapshot) {
  Task task(snapshot.heap().options());
  const std::vector<ClassKey>& keys = snapshot.heap().classes(task).keys;
  std::vector<std::string> names;
  names.reserve(keys.size());
  for (const ClassKey& key : keys) names.push_back(key.name());
  return names;
}

}  // namespace heapsnap

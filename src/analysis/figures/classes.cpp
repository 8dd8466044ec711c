#include "analysis/figures/classes.hpp"

#include <string_view>
#include <utility>

#include "analysis/figures/class_numbering.hpp"
#include "base/text.hpp"
#include "engines/ark_names.hpp"
#include "engines/v8_names.hpp"
#include "graph/bit_set.hpp"

namespace heapsnap {
namespace {

std::string class_name_of_type(const Graph& graph, NodeType type) {
  switch (type) {
    case NodeType::hidden: return "(system)";
    case NodeType::code: return "(compiled code)";
    case NodeType::closure: return "Function";
    case NodeType::regexp: return "RegExp";
    default: return "(" + graph.node_type_names[raw(type)] + ")";
  }
}

// Elements are named like `<div id="a">`, and all those with one tag are one class.
std::string without_attributes(std::string_view name) {
  const std::size_t start = name.starts_with(v8::kDetachedPrefix) ? v8::kDetachedPrefix.size() : 0;
  const std::size_t space = name.find(' ', start);
  if (!name.substr(start).starts_with('<') || space == std::string_view::npos) {
    return std::string(name);
  }
  return std::string(name.substr(0, space)) + '>';
}

class Classifier {
 public:
  Classifier(const Graph& graph, Task& task)
      : graph_(graph),
        task_(task),
        result_{NodeColumn<ClassIndex>(graph.node_count()), {}, {}},
        plain_objects_(graph.node_count()),
        shapes_(graph) {}

  Classes run(const std::vector<Interface>* interfaces) && {
    classify_by_name();
    result_.interfaces = interfaces != nullptr ? *interfaces : shapes_.infer_interfaces();
    classify_plain_objects();
    split_by_location();
    result_.keys = std::move(numbering_).take_keys();
    return std::move(result_);
  }

 private:
  // Class 0 stands for "not looked up yet" in tables that start as zeros.
  static constexpr ClassIndex kUnknown{0};

  ClassIndex class_named(std::string name) {
    return ClassIndex{numbering_.number({std::move(name), {}})};
  }

  std::string class_name_of(std::string_view name) const {
    return without_attributes(is_ark_ ? ark::without_length(name) : name);
  }

  // For now, a plain object gets the number of its shape in place of a class.
  void classify_by_name() {
    std::vector<ClassIndex> classes_by_type;
    classes_by_type.reserve(graph_.node_type_names.size());
    for (std::size_t type = 0; type < graph_.node_type_names.size(); ++type) {
      classes_by_type.push_back(
          class_named(class_name_of_type(graph_, static_cast<NodeType>(type))));
    }
    const ClassIndex plain_class = class_named(std::string(v8::kPlainObject));
    Column<StringIndex, ClassIndex> classes_by_string(graph_.strings.size());
    for (const NodeIndex node : graph_.nodes()) {
      task_.poll(raw(node));
      const NodeType type = graph_.node_types[node];
      if (type != NodeType::object && type != NodeType::native) {
        result_.of_node[node] = classes_by_type[raw(type)];
        continue;
      }
      const StringIndex name = graph_.node_names[node];
      ClassIndex& named = classes_by_string[name];
      if (named == kUnknown) named = class_named(class_name_of(graph_.strings.exact(name)));
      const bool is_plain = named == plain_class && type == NodeType::object;
      if (is_plain) plain_objects_.insert(node);
      result_.of_node[node] = is_plain ? ClassIndex{shapes_.add(node)} : named;
    }
  }

  void classify_plain_objects() {
    std::vector<ClassIndex> classes_by_shape;
    for (const Interface* interface : shapes_.match(result_.interfaces)) {
      classes_by_shape.push_back(
          class_named(interface != nullptr ? interface->label : std::string(v8::kPlainObject)));
    }
    plain_objects_.for_each([&](NodeIndex node) {
      result_.of_node[node] = classes_by_shape[raw(result_.of_node[node])];
    });
  }

  void split_by_location() {
    struct Split {
      ClassIndex from;
      ClassIndex to = kUnknown;
    };
    std::vector<Split> latest_splits(graph_.locations.size());
    NodeSet done(graph_.node_count());
    // Backwards, because a node's last entry counts.
    for (std::size_t position = graph_.located_nodes.size(); position-- != 0;) {
      task_.poll(position);
      const auto [node, location] = graph_.located_nodes[position];
      if (graph_.node_types[node] != NodeType::object || !done.visit(node)) continue;
      const ClassIndex from = result_.of_node[node];
      Split& split = latest_splits[location];
      if (split.to == kUnknown || split.from != from) {
        const std::string& name = numbering_.keys()[raw(from)].exact_name;
        split = {from, ClassIndex{numbering_.number({name, graph_.locations[location]})}};
      }
      result_.of_node[node] = split.to;
    }
  }

  const Graph& graph_;
  Task& task_;
  const bool is_ark_ = ark::wrote(graph_);
  Classes result_;
  ClassNumbering numbering_;
  NodeSet plain_objects_;
  Shapes shapes_;
};

}  // namespace

std::string ClassKey::name() const { return valid_utf8(exact_name); }

Classes classify(const Graph& graph, Task& task, const std::vector<Interface>* interfaces) {
  return Classifier(graph, task).run(interfaces);
}

}  // namespace heapsnap

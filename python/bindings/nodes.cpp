#include <limits>

#include "common.hpp"
#include "report/class_fields.hpp"
#include "report/node_fields.hpp"

namespace heapsnap::python {
namespace {

template <class Index>
std::vector<Index> as_indexes(const std::vector<std::uint32_t>& numbers) {
  std::vector<Index> indexes;
  indexes.reserve(numbers.size());
  for (const std::uint32_t number : numbers) indexes.push_back(Index{number});
  return indexes;
}

template <class List>
void bind_handle_list(py::class_<List>& list) {
  list.def("__len__", &List::size).def("at", [](const List& self, std::size_t position) {
    return self[position];
  });
}

void bind_node(py::module_& module) {
  py::class_<Node>(module, "Node")
      .def("equals", [](const Node& a, const Node& b) { return a == b; })
      .def("snapshot", &Node::snapshot)
      .def("index", [](const Node& self) { return raw(self.index()); })
      .def("id", &Node::id)
      .def("type", &Node::type)
      .def("label", &report::node_label, ReleaseGil())
      .def("detachedness", [](const Node& self) { return raw(self.detachedness()); })
      .def("location", plain_method(&Node::location))
      .def(
          "distance",
          [](const Node& self) {
            const Distance distance = self.distance();
            return distance == kUnreachable ? std::nullopt : std::optional(distance);
          },
          ReleaseGil())
      .def("name", &Node::name, ReleaseGil())
      .def("class_name", &Node::class_name, ReleaseGil())
      .def("value", &Node::value, ReleaseGil())
      .def("script_name", &Node::script_name, ReleaseGil())
      .def("shallow_size", &Node::shallow_size, ReleaseGil())
      .def("retained_size", &Node::retained_size, ReleaseGil())
      .def("native_size", &Node::native_size, ReleaseGil())
      .def("retained_native_size", &Node::retained_native_size, ReleaseGil())
      .def("members", &Node::members, ReleaseGil())
      .def("retainers", &Node::retainers, ReleaseGil())
      .def("reference", &Node::reference, ReleaseGil())
      .def("items", &Node::items, ReleaseGil())
      .def("variables", &Node::variables, ReleaseGil())
      .def("dominator", &Node::dominator, ReleaseGil())
      .def("dominator_chain", &Node::dominator_chain, ReleaseGil())
      .def("dominated", &Node::dominated, ReleaseGil())
      .def("entries", [](const Node& self) {
        return to_list(without_gil([&] { return self.entries(); }), [](const MapEntry& entry) {
          return py::make_tuple(entry.key, entry.value);
        });
      });
}

NodeList find_from_python(const Snapshot& snapshot, const py::dict& fields) {
  using Text = std::optional<std::string>;
  const NodeQuery query{fields["class_name"].cast<Text>(),
                        row_from_python(fields["row"]),
                        fields["name"].cast<Text>(),
                        fields["property"].cast<Text>(),
                        fields["min_shallow_size"].cast<std::uint64_t>(),
                        fields["min_retained_size"].cast<std::uint64_t>(),
                        fields["max_retained_size"].cast<std::optional<std::uint64_t>>().value_or(
                            std::numeric_limits<std::uint64_t>::max()),
                        fields["nodes"].cast<NodeFilter>(),
                        fields["sort"].cast<SortKey>()};
  return without_gil([&] { return snapshot.find(query); });
}

void bind_nodes(py::module_ module) {
  bind_node(module);
  py::class_<Reference>(module, "Reference")
      .def("index", [](const Reference& self) { return raw(self.index()); })
      .def("name", &Reference::name)
      .def("type", &Reference::type)
      .def("source", &Reference::source)
      .def("target", &Reference::target);

  py::class_<NodeList> nodes(module, "NodeList");
  bind_handle_list(nodes);
  nodes.def("sorted", &NodeList::sorted, ReleaseGil());
  py::class_<ReferenceList> references(module, "ReferenceList");
  bind_handle_list(references);
  const auto end = [](bool is_source) {
    return is_source ? ReferenceList::End::source : ReferenceList::End::target;
  };
  references.def(
      "ends", [end](const ReferenceList& self, bool sources) { return self.nodes(end(sources)); });
  references.def(
      "sorted",
      [end](const ReferenceList& self, SortKey key, bool by_source) {
        return self.sorted(key, end(by_source));
      },
      ReleaseGil());

  module.def("root", &Snapshot::root, ReleaseGil());
  module.def("node", &Snapshot::node, ReleaseGil());
  module.def("node_at", [](const Snapshot& snapshot, std::uint32_t index) {
    return snapshot.node_at(NodeIndex{index});
  });
  module.def("nodes_at", [](const Snapshot& snapshot, const std::vector<std::uint32_t>& indexes) {
    return snapshot.nodes_at(as_indexes<NodeIndex>(indexes));
  });
  module.def("references_at",
             [](const Snapshot& snapshot, const std::vector<std::uint32_t>& indexes) {
               return snapshot.references_at(as_indexes<EdgeIndex>(indexes));
             });
  module.def("find", &find_from_python);
  module.def("same_snapshot",
             [](const Snapshot& a, const Snapshot& b) { return &a.heap() == &b.heap(); });
  module.def("native_contexts", plain_method(&Snapshot::native_contexts));
}

const Submodule nodes_submodule("nodes", bind_nodes);

}  // namespace
}  // namespace heapsnap::python

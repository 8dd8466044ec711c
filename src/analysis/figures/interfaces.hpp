// Plain objects have no constructor to name them, so DevTools names them by their properties.
// All text here is exact (see base/text.hpp).
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "heapsnap/graph.hpp"

namespace heapsnap {

/// A common set of properties, such as `{id, name}`.
struct Interface {
  std::string label;
  std::vector<std::string> members;
};

/// A property's name as it stands in a label: quoted if it could be misread there.
std::string property_spelling(std::string_view name);

/// Whether an edge is one of the properties by which a plain object is named.
bool is_naming_property(const Graph& graph, EdgeIndex edge);

/// The distinct lists of properties that a graph's plain objects have. There are far fewer of
/// these than objects, so everything else is done once per shape.
class Shapes {
 public:
  explicit Shapes(const Graph& graph) : graph_(graph) {}

  /// Counts a plain object, and returns its shape's number. Call it in file order.
  std::uint32_t add(NodeIndex object);

  /// The labels that enough objects propose, the commonest first.
  std::vector<Interface> infer_interfaces() const;

  /// Per shape, the interface that names it, or null.
  std::vector<const Interface*> match(std::span<const Interface> interfaces) const;

 private:
  struct Shape {
    std::size_t first_name;
    std::uint32_t name_count;
    std::uint32_t object_count;
  };

  std::span<const StringIndex> names(const Shape& shape) const {
    return std::span(names_).subspan(shape.first_name, shape.name_count);
  }
  Interface propose(const Shape& shape) const;

  const Graph& graph_;
  std::vector<Shape> shapes_;
  std::vector<StringIndex> names_;
  std::unordered_multimap<std::uint64_t, std::uint32_t> shapes_by_hash_;
  std::uint64_t object_count_ = 0;
};

}  // namespace heapsnap

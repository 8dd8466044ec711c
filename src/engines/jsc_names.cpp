#include "engines/jsc_names.hpp"

namespace heapsnap::jsc {
namespace {

constexpr std::uint64_t kEngineCell = 1;
// Its class name is that of its constructor, so a program can make it anything.
constexpr std::uint64_t kPlainInstance = 2;
constexpr std::uint64_t kDomElement = 4;

NodeType engine_cell_type(std::string_view name) {
  if (name.starts_with("Structure") || name == "PropertyTable") return NodeType::object_shape;
  if (name.ends_with("Executable") || name.ends_with("CodeBlock") || name == "FunctionRareData" ||
      name == "RegExp") {
    return NodeType::code;
  }
  if (name.ends_with("Butterfly") || name == "SparseArrayValueMap") return NodeType::array;
  return NodeType::hidden;
}

}  // namespace

NodeType node_type(std::string_view class_name, std::uint64_t flags) {
  if ((flags & kPlainInstance) != 0) return NodeType::object;
  if ((flags & kDomElement) != 0) return NodeType::native;
  if (class_name == "string") return NodeType::string;
  if (class_name == "symbol") return NodeType::symbol;
  if (class_name == "BigInt" || class_name == "HeapBigInt") return NodeType::bigint;
  if ((flags & kEngineCell) != 0) return engine_cell_type(class_name);
  if (class_name.ends_with("Function")) return NodeType::closure;
  return class_name == "RegExp" ? NodeType::regexp : NodeType::object;
}

EdgeType edge_type(std::string_view name) {
  if (name == "Property") return EdgeType::property;
  if (name == "Index") return EdgeType::element;
  return name == "Variable" ? EdgeType::context : EdgeType::hidden;
}

bool is_global(std::string_view class_name) {
  return class_name.ends_with("GlobalObject") || class_name.ends_with("GlobalScope") ||
         class_name == "Window";
}

}  // namespace heapsnap::jsc

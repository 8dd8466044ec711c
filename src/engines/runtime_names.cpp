#include "engines/runtime_names.hpp"

#include <algorithm>
#include <span>

#include "engines/v8_names.hpp"

namespace heapsnap::leaks {
namespace {

constexpr std::string_view kContainers[] = {"Array",
                                            "Map",
                                            "Set",
                                            "WeakMap",
                                            "WeakSet",
                                            "WeakRef",
                                            "Promise",
                                            "Generator",
                                            "ArrayBuffer",
                                            "SharedArrayBuffer",
                                            "Buffer",
                                            "DataView",
                                            "Uint8Array",
                                            "Int8Array",
                                            "Uint8ClampedArray",
                                            "Uint16Array",
                                            "Int16Array",
                                            "Uint32Array",
                                            "Int32Array",
                                            "Float32Array",
                                            "Float64Array",
                                            "native_bind",
                                            ""};
// These follow "system / ".
constexpr std::string_view kCodeParts[] = {
    "Map",         "DescriptorArray", "TransitionArray", "PrototypeInfo", "EnumCache",
    "Feedback",    "ClosureFeedback", "AllocationSite",  "ScopeInfo",     "BytecodeArray",
    "LoadHandler", "StoreHandler",    "Script /",        "DebugInfo"};
constexpr std::string_view kStoreParts[] = {"PropertyArray", "OrderedHash", "OrderedName",
                                            "FixedArray", "FixedDoubleArray"};
constexpr std::string_view kNativeStores[] = {"blink::HeapVectorBacking<",
                                              "blink::HeapHashTableBacking<"};
constexpr std::string_view kDomRoots[] = {"DocumentFragment", "ShadowRoot", "HTMLDocument"};
constexpr std::string_view kRegistrationEndings[] = {"EventListener",       "MutationObserver",
                                                     "ResizeObserver",      "IntersectionObserver",
                                                     "PerformanceObserver", "DOMTimer"};
constexpr std::string_view kStoreEdges[] = {"elements", "properties", "table"};

// What a script queues in the runtime, or asks the browser to keep without any bound.
constexpr std::string_view kQueuedNatives[] = {"Node / Message", "PerformanceMark",
                                               "PerformanceMeasure"};
constexpr std::string_view kInternalNatives[] = {"InternalNode", "Pending activities",
                                                 "StyleEngine", "StyleSheetCollection"};
constexpr std::string_view kObjectLists[] = {"Node / CleanupQueue", "Node / BaseObjectList"};

bool starts_with_one_of(std::string_view name, std::span<const std::string_view> starts) {
  return std::ranges::any_of(starts, [&](auto start) { return name.starts_with(start); });
}

Role role_of_system_node(std::string_view name) {
  if (name == v8::kArrayBufferData) return Role::buffer;
  const std::string_view part = name.substr(v8::kSystemPrefix.size());
  if (part.starts_with("Context")) return Role::scope;
  if (starts_with_one_of(part, kStoreParts)) return Role::store;
  return starts_with_one_of(part, kCodeParts) ? Role::code : Role::system;
}

Role role_of_native(std::string_view name) {
  if (is_dom_child(name) || v8::is_among(name, kDomRoots)) return Role::dom;
  if (v8::is_among(name, kQueuedNatives)) return Role::queued;
  if (starts_with_one_of(name, kNativeStores)) return Role::store;
  const auto ends = [&](std::string_view ending) { return name.ends_with(ending); };
  return std::ranges::any_of(kRegistrationEndings, ends) ? Role::registration : Role::native;
}

}  // namespace

Role role_of(NodeType type, std::string_view name) {
  if (is_named_by_class(type) && name.starts_with(v8::kSystemPrefix)) {
    return role_of_system_node(name);
  }
  switch (type) {
    case NodeType::object:
      if (name == v8::kPlainObject) return Role::plain;
      [[fallthrough]];
    case NodeType::closure:
      return v8::is_among(name, kContainers) ? Role::container : Role::instance;
    case NodeType::regexp:
    case NodeType::wasm_object: return Role::container;
    case NodeType::native: return role_of_native(class_part(name));
    case NodeType::array: return Role::store;
    case NodeType::hidden: return Role::system;
    case NodeType::code:
    case NodeType::object_shape: return Role::code;
    case NodeType::synthetic: return Role::root;
    default: return Role::value;
  }
}

std::string_view class_part(std::string_view name) {
  if (name.starts_with(v8::kDetachedPrefix)) name.remove_prefix(v8::kDetachedPrefix.size());
  if (name.starts_with('<')) return name.substr(0, name.find_first_of(" >"));
  const bool has_family = name.starts_with(v8::kSystemPrefix) || name.starts_with("Node / ");
  return name.substr(0, name.find(" / ", has_family ? name.find('/') : 0));
}

bool is_detached_dom(const Graph& graph, NodeIndex node) {
  return graph.detachedness[node] == Detachedness::detached &&
         role_of(graph.node_types[node], graph.name(node)) == Role::dom;
}

bool is_dom_child(std::string_view name) {
  return name.starts_with('<') || name == "Text" || name == "Comment" ||
         ((name.starts_with("HTML") || name.starts_with("SVG")) && name.ends_with("Element"));
}

bool has_fleeting_id(const Graph& graph, NodeIndex node) {
  const NodeType type = graph.node_types[node];
  return (type == NodeType::native || type == NodeType::synthetic) &&
         graph.node_ids[node] % 2 == 0 && class_part(graph.name(node)).starts_with("Node / ");
}

bool has_rising_ids(const Graph& graph) {
  return graph.has_stable_ids && graph.node_ids[graph.root] != 0;
}

bool is_object_list(std::string_view name) { return v8::is_among(name, kObjectLists); }

bool is_store_edge(std::string_view name) { return v8::is_among(name, kStoreEdges); }

bool is_internal_native(std::string_view name) {
  return name.find("::") != std::string_view::npos || v8::is_among(name, kInternalNatives);
}

bool is_library_script(std::string_view name) {
  return name.starts_with("node:") || name.starts_with("ext:") ||
         name.find("node_modules") != std::string_view::npos || name.ends_with(".min.js");
}

}  // namespace heapsnap::leaks

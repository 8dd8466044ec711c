// What the leak search knows about V8, Node and Chromium. The rest of it reads no names.
#pragma once

#include <cstdint>
#include <string_view>

#include "heapsnap/graph.hpp"

namespace heapsnap::leaks {

/// What a node is to the program.
enum class Role : std::uint8_t {
  instance,      ///< an object or function with a name of its own
  plain,         ///< an object literal
  container,     ///< an Array, Map, Promise or the like, or an anonymous function
  scope,         ///< the variables that closures share
  dom,           ///< a DOM node
  registration,  ///< the browser's side of a listener, observer or timer
  queued,        ///< a message or entry that a script has handed to the runtime
  buffer,        ///< the bytes of an ArrayBuffer
  value,         ///< a string, number or other primitive
  store,         ///< the slots of an array, object or hash table
  native,        ///< any other object of the embedder
  system,        ///< any other object of the engine
  code,          ///< compiled code, shapes and type feedback
  root,
};

constexpr bool is_js_object(Role role) { return role <= Role::scope; }
/// Whether only the program can be the cause of such a node, whoever holds it.
constexpr bool is_made_by_program(Role role) { return role <= Role::buffer; }

/// Whether role_of() and class_part() read the name of a node of this type.
constexpr bool is_named_by_class(NodeType type) {
  return type == NodeType::object || type == NodeType::closure || type == NodeType::native ||
         type == NodeType::hidden || type == NodeType::synthetic;
}

Role role_of(NodeType type, std::string_view name);

/// A node's name without what may change in its lifetime: attributes, a URL, being detached.
std::string_view class_part(std::string_view name);

/// Node marks some of its own objects as detached too, and those do not count.
bool is_detached_dom(const Graph& graph, NodeIndex node);

/// Whether a native object of this class is a DOM node that can have a parent.
bool is_dom_child(std::string_view name);

/// Node numbers its C++ objects anew for each snapshot, so they cannot be followed.
bool has_fleeting_id(const Graph& graph, NodeIndex node);

/// Whether a later object has a higher id. Bun makes its ids from addresses, and its root's is 0.
bool has_rising_ids(const Graph& graph);

/// Whether a native object is the runtime's list of its own objects, weakly held ones included.
bool is_object_list(std::string_view name);

/// Whether an internal edge of this name leads to its owner's slots.
bool is_store_edge(std::string_view name);

/// Whether a native object is one that scripts never see.
bool is_internal_native(std::string_view name);

/// Node's list of the timers of one duration, and what a programmer calls its entries.
inline constexpr std::string_view kTimerList = "TimersList";
inline constexpr std::string_view kTimerListEntries = "each Timeout that is never cleared";

/// Whether a script is the runtime's own or a package's.
bool is_library_script(std::string_view name);

}  // namespace heapsnap::leaks

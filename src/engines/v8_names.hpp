// The names that V8 gives special nodes and edges, and that DevTools' rules look for.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace heapsnap::v8 {

inline constexpr std::string_view kDocumentDomTrees = "(Document DOM trees)";
inline constexpr std::string_view kNativeContext = "system / NativeContext";
inline constexpr std::string_view kMapDescriptors = "(map descriptors)";
inline constexpr std::string_view kExternalStringData = "system / ExternalStringData";
inline constexpr std::string_view kArrayBufferData = "system / JSArrayBufferData";
inline constexpr std::string_view kSystemPrefix = "system / ";
inline constexpr std::string_view kScriptPrefix = "system / Script / ";
inline constexpr std::string_view kDetachedPrefix = "Detached ";
inline constexpr std::string_view kPlainObject = "Object";
inline constexpr std::string_view kArray = "Array";

inline constexpr std::string_view kSloppyFunctionMapEdge = "sloppy_function_map";
inline constexpr std::string_view kPrototypeEdge = "__proto__";
inline constexpr std::string_view kElementsEdge = "elements";
inline constexpr std::string_view kSharedEdge = "shared";
/// From a function's shared part to its script; the name depends on V8's version.
inline constexpr std::string_view kScriptEdges[] = {"script", "script_or_debug_info"};

inline constexpr std::string_view kContext = "system / Context";
inline constexpr std::string_view kPropertyCell = "system / PropertyCell";
inline constexpr std::string_view kMap = "system / Map";
inline constexpr std::string_view kEventListener = "V8EventListener";
inline constexpr std::string_view kDebuggerRoots = "(Debugger)";
inline constexpr std::string_view kConsoleEdgeSuffix = " / DevTools console";
inline constexpr std::string_view kStackRoots[] = {"(Stack roots)", "(Handle scope)",
                                                   "(Relocatable)", "C++ native stack roots"};
/// The groups of roots, among those named in parentheses, that hold things for the program.
inline constexpr std::string_view kHandleRoots[] = {"(Global handles)", "(Traced handles)",
                                                    "(Micro tasks)", kDocumentDomTrees};
/// From a native context to the program's global variables.
inline constexpr std::string_view kGlobalEdges[] = {"global_object", "global_proxy_object",
                                                    "extension", "script_context_table"};
/// To the stores whose content V8 also lists as members of the object itself. The last is Hermes's.
inline constexpr std::string_view kMirrorStoreEdges[] = {kElementsEdge, "properties", "bindings",
                                                         "propStorage"};
inline constexpr std::string_view kTableEdge = "table";
inline constexpr std::string_view kMapEdge = "map";
inline constexpr std::string_view kValueEdge = "value";

inline constexpr std::string_view kOddball = "system / Oddball";
inline constexpr std::string_view kAccessorInfo = "system / AccessorInfo";
inline constexpr std::string_view kAccessorPair = "system / AccessorPair";
inline constexpr std::string_view kPrivateSymbol = "private symbol";
inline constexpr std::string_view kNamelessSymbolEdge = "<symbol>";
inline constexpr std::string_view kSmallInteger = "smi number";
inline constexpr std::string_view kHeapNumber = "heap number";
inline constexpr std::string_view kSlicedString = "(sliced string)";
inline constexpr std::string_view kRope = "(concatenated string)";
/// What stands between an object or a scope and the value that a program sees in it.
inline constexpr std::string_view kValueWrappers[] = {kPropertyCell, "system / ContextCell",
                                                      "system / JSProxy"};
/// V8 writes no more of a string than this many characters.
inline constexpr std::size_t kLongestString = 1024;

inline bool may_be_cut(std::string_view text) {
  return text.size() >= kLongestString - 3;  // some versions count bytes, and keep characters whole
}

/// What a symbol was called, from the name of an edge that has it for a key.
inline std::optional<std::string_view> symbol_description(std::string_view edge_name) {
  constexpr std::string_view kOpening = "<symbol ";
  if (!edge_name.starts_with(kOpening) || !edge_name.ends_with('>')) return std::nullopt;
  return edge_name.substr(kOpening.size(), edge_name.size() - kOpening.size() - 1);
}

inline bool is_among(std::string_view name, std::span<const std::string_view> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

/// Whether `name` is `base`, alone or followed by " / " and anything.
inline bool is_variant_of(std::string_view name, std::string_view base) {
  return name.starts_with(base) &&
         (name.size() == base.size() || name.substr(base.size()).starts_with(" / "));
}

/// Blink's vectors and tables, and what older browsers did not name at all.
inline bool is_embedder_container(std::string_view name) {
  return name == "InternalNode" || name.starts_with("blink::Heap") ||
         name.starts_with("blink::BasicHeap");
}

/// What V8 leaves in a slot that has no value.
inline bool is_hole(std::string_view name) {
  return name.starts_with(kSystemPrefix) && name.find("Hole") != std::string_view::npos;
}

inline bool is_context(std::string_view name) { return is_variant_of(name, kContext); }

inline bool is_native_context(std::string_view name) {
  if (name.starts_with(kDetachedPrefix)) name.remove_prefix(kDetachedPrefix.size());
  return is_variant_of(name, kNativeContext);
}

/// What the name of a WeakMap entry's edge says. V8 writes two such edges to the entry's value:
/// one from the key, and one from the map's table.
struct PairName {
  std::string_view tag;  ///< the part that both edges have in common
  std::uint64_t key_id;
  std::uint64_t table_id;
};

/// Reads `1 / part of key (K @2) -> value (V @3) pair in WeakMap (table @4)`.
std::optional<PairName> parse_pair_name(std::string_view name);

}  // namespace heapsnap::v8

// What V8 and Node call the parts of scopes, modules, timers and listeners.
#pragma once

#include <string_view>

namespace heapsnap::v8 {

inline constexpr std::string_view kContextEdge = "context";
inline constexpr std::string_view kOuterContextEdge = "previous";
inline constexpr std::string_view kScopeInfoEdge = "scope_info";
/// From a function's shared part to the description of its own scope, once it was compiled.
inline constexpr std::string_view kOwnScopeInfoEdge = "name_or_scope_info";
inline constexpr std::string_view kSourceEdge = "source";
inline constexpr std::string_view kBoundFunctionEdge = "bound_function";
inline constexpr std::string_view kGeneratorFunctionEdge = "function";
inline constexpr std::string_view kEsModule = "system / SourceTextModule";
inline constexpr std::string_view kCell = "system / Cell";
/// Blink's, from an event target to each of its listeners.
inline constexpr std::string_view kEventTargetData = "blink::EventTargetData";
inline constexpr std::string_view kBlinkListener = "EventListener";

}  // namespace heapsnap::v8

namespace heapsnap::nodejs {

inline constexpr std::string_view kModule = "Module";
inline constexpr std::string_view kBuiltinModule = "BuiltinModule";
inline constexpr std::string_view kExports = "exports";
inline constexpr std::string_view kChildren = "children";
inline constexpr std::string_view kProcess = "process";
inline constexpr std::string_view kTimer = "Timeout";
/// These link all the timers of one delay, whoever set them.
inline constexpr std::string_view kTimerLinks[] = {"_idleNext", "_idlePrev"};
/// An EventEmitter's listeners, by event.
inline constexpr std::string_view kListeners = "_events";
/// An EventTarget's.
inline constexpr std::string_view kTargetListeners = "<symbol kEvents>";

}  // namespace heapsnap::nodejs

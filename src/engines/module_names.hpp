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

/// What a runtime keeps on a program's behalf, by the end of its name, and the call that makes it.
struct Maker {
  std::string_view made;
  std::string_view call;
};
inline constexpr Maker kMakers[] = {{"Timeout", "setInterval"},
                                    {"Timeout", "setTimeout"},
                                    {"DOMTimer", "setInterval"},
                                    {"DOMTimer", "setTimeout"},
                                    {"PerformanceMark", "mark"},
                                    {"PerformanceMeasure", "measure"},
                                    {"LoadCache", "import"},
                                    {"ResolveCache", "import"},
                                    {"ModuleWrap", "import"},
                                    {"ContextifyContext", "createContext"},
                                    {"ContextifyContext", "runInNewContext"},
                                    {"MessagePortData", "postMessage"},
                                    {"FSWatcher", "watch"}};

}  // namespace heapsnap::v8

namespace heapsnap::nodejs {

/// What the module `vm` calls a script that was given no file name.
inline constexpr std::string_view kUnnamedScript = "evalmachine.<anonymous>";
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

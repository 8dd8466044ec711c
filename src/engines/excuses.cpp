#include "engines/excuses.hpp"

namespace heapsnap::leaks {
namespace {

constexpr auto kNative = Excuse::Subject::native;
constexpr auto kField = Excuse::Subject::field;

constexpr auto kModest = Excuse::Extent::modest;
constexpr auto kData = Excuse::Extent::data;

constexpr std::string_view kBuiltIns = "Node's list of the built-in modules that have loaded";
constexpr std::string_view kRunners = "the test runner's own records of files, results and output";
constexpr std::string_view kTimings = "held only by the runtime's buffers of performance entries";
constexpr std::string_view kModules = "the runtime's records of the modules that have loaded";

constexpr Excuse kExcuses[] = {
    {"Chromium", kNative, "blink::ConsoleMessage", {}, kConsoleExcuse},
    {"Chromium", kNative, "blink::Inspector", {}, kConsoleExcuse},
    {"Chromium", kNative, "blink::DevTools", {}, kConsoleExcuse},
    {"Chromium", kNative, "blink::NetworkResourcesData", {}, kConsoleExcuse},
    {"Chromium", kNative, "blink::UndoStack", {}, "held only by the browser's undo history"},
    // Marks and measures are not here: their buffers have no bound.
    {"Chromium", kNative, "LargestContentfulPaint", {}, kTimings},
    {"Chromium", kNative, "LayoutShift", {}, kTimings},
    {"Chromium", kNative, "PerformanceEventTiming", {}, kTimings},
    {"Chromium", kNative, "PerformanceLong", {}, kTimings},
    {"Chromium", kNative, "PerformanceResourceTiming", {}, kTimings},
    {"Node", kField, "resourceTimingBuffer", "node:internal/perf/", kTimings},
    {"Node", kField, "moduleLoadList", "node:", kBuiltIns},
    {"Node", kField, "moduleLoadList", "class process", kBuiltIns},
    {"Node", kField, "list", "node:internal/freelist", "Node's bounded pool of idle HTTP parsers"},
    {"Node", kField, "<symbol queue>", "node:internal/deps/undici/",
     "fetch's queue of finished requests, which it trims now and then", kModest},
    // Modules load at first use, but loading them under ever new names is a leak.
    {"Node", kField, {}, "node:internal/modules/", kModules, kModest},
    {"Node", kField, {}, "node:internal/bootstrap/", kModules, kModest},
    // Not the packages that hold a test's own modules, variables and mocks.
    {"node:test", kField, "testResources", "node:internal/test_runner/", kRunners, kData},
    {"Jest", kField, {}, "node_modules/@jest/console/", kRunners, kData},
    {"Jest", kField, "_buffer", "class console", kRunners, kData},
    {"Jest", kField, {}, "node_modules/@jest/core/", kRunners, kData},
    {"Jest", kField, {}, "node_modules/@jest/reporters/", kRunners, kData},
    {"Jest", kField, {}, "node_modules/@jest/transform/", kRunners, kData},
    {"Jest", kField, {}, "node_modules/jest-haste-map/", kRunners, kData},
    {"Jest", kField, {}, "node_modules/jest-resolve/", kRunners, kData},
};

}  // namespace

const Excuse* find_excuse(Excuse::Subject subject, std::string_view name, std::string_view owner) {
  for (const Excuse& excuse : kExcuses) {
    if (excuse.subject != subject) continue;
    const bool is_named = subject == kNative ? name.starts_with(excuse.name)
                                             : excuse.name.empty() || name == excuse.name;
    if (is_named && owner.find(excuse.owner) != std::string_view::npos) return &excuse;
  }
  return nullptr;
}

}  // namespace heapsnap::leaks

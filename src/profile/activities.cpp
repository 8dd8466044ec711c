#include "profile/activities.hpp"

#include <array>
#include <cmath>
#include <string_view>
#include <tuple>

#include "base/text.hpp"
#include "heapsnap/error.hpp"

namespace heapsnap {
namespace {

// Writers round fractions of a microsecond, so less than this is no overlap.
constexpr Nanoseconds kRoundingSlack = 1000;

struct CategoryRule {
  ActivityCategory category;
  std::string_view names;       // between spaces; a star ends a prefix
  std::string_view categories;  // likewise, of the event's own "cat"
};

// Chromium's and V8's names. The first rule that matches counts.
constexpr std::array<CategoryRule, 3> kCategoryRules{{
    {ActivityCategory::garbage_collection,
     "MinorGC MajorGC GCEvent V8.GC* BlinkGC* CppGC* ThreadState::*", "v8.gc blink_gc cppgc"},
    {ActivityCategory::script,
     "EvaluateScript FunctionCall EventDispatch TimerFire FireAnimationFrame FireIdleCallback "
     "RunMicrotasks XHRLoad XHRReadyStateChange RunPostTaskCallback HandlePostMessage v8.* V8.*",
     "v8 v8.execute v8.compile v8.wasm"},
    {ActivityCategory::rendering,
     "Layout UpdateLayoutTree RecalculateStyles UpdateLayer UpdateLayerTree HitTest PrePaint "
     "Paint PaintImage PaintSetup Layerize Commit CompositeLayers ScrollLayer RasterTask Rasterize "
     "ImageDecodeTask Decode* GPUTask DrawFrame IntersectionObserverController::*",
     "cc gpu viz skia"},
}};

template <class Predicate>
bool any_word(std::string_view list, char separator, const Predicate& predicate) {
  for (std::size_t start = 0; start < list.size();) {
    const std::size_t end = std::min(list.find(separator, start), list.size());
    if (predicate(list.substr(start, end - start))) return true;
    start = end + 1;
  }
  return false;
}

bool is_listed(std::string_view text, std::string_view patterns) {
  return any_word(patterns, ' ', [&](std::string_view pattern) {
    return pattern.ends_with('*') ? text.starts_with(pattern.substr(0, pattern.size() - 1))
                                  : text == pattern;
  });
}

}  // namespace

void nest_spans(ProfileData::Thread& thread, Nanoseconds recording_end) {
  std::vector<ProfileData::Span>& spans = thread.spans;
  for (ProfileData::Span& span : spans) {
    if (span.is_unfinished) span.end = recording_end;
  }
  const auto comes_first = [](const ProfileData::Span& a, const ProfileData::Span& b) {
    return std::tie(a.start, b.end) < std::tie(b.start, a.end);
  };
  if (!std::ranges::is_sorted(spans, comes_first)) std::ranges::stable_sort(spans, comes_first);

  std::vector<std::uint32_t> open;
  for (std::uint32_t position = 0; position < spans.size(); ++position) {
    ProfileData::Span& span = spans[position];
    for (; !open.empty(); open.pop_back()) {
      const Nanoseconds outer_end = spans[open.back()].end;
      const Nanoseconds shared = outer_end - span.start;
      if (shared <= 0) continue;
      if (span.is_unfinished || span.end - outer_end < std::min(kRoundingSlack, shared)) {
        span.end = std::min(span.end, outer_end);
        span.parent = open.back();
        break;
      }
      if (shared >= kRoundingSlack) thread.overlaps.emplace_back(open.back(), position);
    }
    span.depth = static_cast<std::uint32_t>(open.size());
    open.push_back(position);
  }
}

ActivityCategory category_of(const ProfileData::Name& name) {
  for (const CategoryRule& rule : kCategoryRules) {
    const auto is_its_category = [&](std::string_view word) {
      constexpr std::string_view kPrefix = "disabled-by-default-";
      return is_listed(word.substr(word.starts_with(kPrefix) ? kPrefix.size() : 0),
                       rule.categories);
    };
    if (is_listed(name.text, rule.names) || any_word(name.categories, ',', is_its_category)) {
      return rule.category;
    }
  }
  return ActivityCategory::other;
}

ActivityCategory category_of(const CallFrame& frame) {
  if (frame.name == "(garbage collector)") return ActivityCategory::garbage_collection;
  return is_listed(frame.name, "(root) (program) (idle)") ? ActivityCategory::other
                                                          : ActivityCategory::script;
}

TimeWindow::TimeWindow(const ProfileData& recording, const ProfileRange& range) {
  const double from_ms = range.from_ms.value_or(-HUGE_VAL);
  const double until_ms = range.to_ms.value_or(HUGE_VAL);
  if (!(from_ms <= until_ms)) {
    throw UsageError("a time range must be two numbers, the earlier one first");
  }
  // A range that reaches the end includes what happens at that very instant.
  const auto on_clock = [&](double time_ms, bool is_end) -> Nanoseconds {
    const double duration_ms = to_ms(recording.end - recording.start);
    if (time_ms > duration_ms || (is_end && time_ms == duration_ms)) return recording.end + 1;
    return recording.start + std::llround(std::max(time_ms, 0.0) * 1e6);
  };
  from_ = on_clock(from_ms, false);
  to_ = std::max(from_, on_clock(until_ms, true));

  const CaselessSearch search(range.thread);
  for (const ProfileData::Thread& thread : recording.threads) {
    if (search.found_in(thread.label)) threads_.push_back(&thread);
  }
  if (threads_.empty() && !range.thread.empty()) {
    throw NotFoundError("no thread has \"" + range.thread + "\" in its label");
  }
  is_whole_ = from_ == recording.start && to_ > recording.end &&
              threads_.size() == recording.threads.size();
}

std::vector<Nanoseconds> self_times(const ProfileData::Thread& thread, const TimeWindow& window) {
  std::vector<Nanoseconds> times;
  times.reserve(thread.spans.size());
  // By depth: until when the open span's children have covered it. They may overlap each other.
  std::vector<Nanoseconds> covered_until;
  for (const ProfileData::Span& span : thread.spans) {
    times.push_back(window.length(span.start, span.end));
    covered_until.resize(span.depth);
    if (span.depth != 0 && span.end > covered_until.back()) {
      times[span.parent] -= window.length(std::max(span.start, covered_until.back()), span.end);
      covered_until.back() = span.end;
    }
    covered_until.push_back(span.start);
  }
  return times;
}

}  // namespace heapsnap

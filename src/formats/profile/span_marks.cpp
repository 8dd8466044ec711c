#include "formats/profile/span_marks.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>

namespace heapsnap {
namespace {

class MarkPairer {
 public:
  explicit MarkPairer(ProfileData::Thread& thread) : thread_(thread) {}

  void begin(const SpanMark& mark) {
    const Open open{thread_.spans.size(), &mark};
    thread_.spans.push_back({mark.time, mark.time, mark.name, true});
    open_by_name_[mark.name].push_back(open);
    open_by_name_[ProfileData::kNone].push_back(open);
  }

  // False if there was nothing to end.
  bool end(const SpanMark& mark) {
    std::vector<Open>& open = open_by_name_[mark.name];
    // Each span is in two lists, and may have been closed by way of the other.
    while (!open.empty() && !thread_.spans[open.back().span].is_unfinished) open.pop_back();
    if (open.empty()) return false;
    ProfileData::Span& span = thread_.spans[open.back().span];
    span.end = mark.time;
    span.is_unfinished = false;
    if (const SpanMark& first = *open.back().begin; first.is_pause) {
      thread_.pauses.push_back({span,
                                {first.sizes.before ? first.sizes.before : mark.sizes.before,
                                 mark.sizes.after ? mark.sizes.after : first.sizes.after}});
    }
    return true;
  }

  // For marks of one instant whose order means nothing: what was open ends before more begins.
  void take_in_any_order(std::span<const SpanMark> marks) {
    std::vector<const SpanMark*> later;
    for (const SpanMark& mark : marks) {
      if (mark.is_end && !end(mark)) later.push_back(&mark);
    }
    for (const SpanMark& mark : marks) {
      if (!mark.is_end) begin(mark);
    }
    for (const SpanMark* mark : later) end(*mark);
  }

 private:
  struct Open {
    std::size_t span;
    const SpanMark* begin;
  };

  ProfileData::Thread& thread_;
  std::unordered_map<std::uint32_t, std::vector<Open>> open_by_name_;
};

}  // namespace

void pair_span_marks(std::vector<SpanMark> marks, ProfileData::Thread& thread) {
  MarkPairer pairer(thread);
  if (std::ranges::is_sorted(marks, {}, &SpanMark::time)) {
    for (const SpanMark& mark : marks) {
      if (mark.is_end) {
        pairer.end(mark);
      } else {
        pairer.begin(mark);
      }
    }
    return;
  }
  std::ranges::stable_sort(marks, {}, &SpanMark::time);
  for (auto first = marks.begin(); first != marks.end();) {
    const auto last = std::find_if(first, marks.end(),
                                   [&](const SpanMark& mark) { return mark.time != first->time; });
    pairer.take_in_any_order({first, last});
    first = last;
  }
}

}  // namespace heapsnap

// Chrome's trace events, which come in any order.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "formats/json/json_parser.hpp"
#include "formats/profile/cpu_profile.hpp"
#include "formats/profile/profile_data.hpp"
#include "formats/profile/span_marks.hpp"
#include "formats/profile/stack_frames.hpp"

namespace heapsnap {

/// Every method throws json::ValueError for what breaks the format's rules.
class TraceEvents {
 public:
  void add(json::Value value);
  /// The two sections that may stand beside the events.
  void add_stack_frames(json::Value frames) { stack_frames_.read_frames(frames); }
  void add_samples(json::Value samples);
  ProfileData finish(Task& task) &&;

 private:
  /// A number or a text.
  using Id = std::pair<double, std::string_view>;
  struct Event;

  struct ThreadDraft {
    Id process;
    Id id;
    std::string name{};
    std::vector<SpanMark> marks{};
  };

  struct ProfileDraft {
    std::uint32_t thread = 0;
    /// Of a thread's profiles, the one with the lowest counts: by its source, then its place.
    std::pair<int, std::size_t> rank{};
    /// The time and JSON of each piece. They only make sense in order.
    std::vector<std::pair<Nanoseconds, std::string>> pieces{};
  };

  Id read_id(json::Member member);
  std::uint32_t thread_of(json::Member pid, json::Member tid);
  std::uint32_t name_of(const Event& event);
  void add_span(const Event& event, Nanoseconds time);
  void add_counters(const Event& event, Nanoseconds time);
  void add_profile_piece(const Event& event, Nanoseconds time);
  void finish_profiles(Task& task);
  void finish_frames();

  ProfileData recording_;
  StackFrames stack_frames_;
  std::set<std::string, std::less<>> id_texts_;
  std::deque<std::string> name_texts_;
  std::unordered_map<std::string_view, std::uint32_t> names_;
  std::map<std::pair<Id, Id>, std::uint32_t> thread_positions_;
  std::vector<ThreadDraft> threads_;
  std::uint32_t last_thread_ = 0;
  std::map<std::tuple<std::string, Id, Id>, std::size_t> counter_positions_;
  std::map<std::pair<Id, Id>, ProfileDraft> profiles_;           ///< by process and profile
  std::map<std::pair<Id, Id>, std::vector<Nanoseconds>> draws_;  ///< by process and layer tree
};

}  // namespace heapsnap

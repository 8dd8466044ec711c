#include "formats/profile/stack_frames.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "base/text.hpp"
#include "formats/profile/cpu_profile.hpp"

namespace heapsnap {
namespace {

// Hermes puts most numbers in quotes.
std::optional<double> quoted_number(json::Member member) {
  double number = 0;
  if (member.get(number) == simdjson::SUCCESS) return json::number_of(member, "an id or line");
  return leading_integer(json::text_or(member));
}

double frame_id_of(std::optional<double> number) {
  if (!number) throw json::ValueError("a stack frame's id must be a number");
  return *number;
}

// A name such as "draw(http://host/app.js:12:5)" ends in the place of the call that was running.
CallFrame hermes_frame(json::Value fields) {
  std::string_view name = json::text_or(fields["name"]);
  if (name == "[root]") return {.name = "(root)", .script_name = ""};
  std::string_view script;
  if (const std::size_t open = name.find('(');
      open != 0 && open < name.size() && name.ends_with(')')) {
    script = name.substr(open + 1, name.size() - open - 2);
    name = name.substr(0, open);
    for (int number = 0; number < 2; ++number) {
      const std::size_t colon = script.find_last_not_of("0123456789");
      if (colon < script.size() && script[colon] == ':') script = script.substr(0, colon);
    }
  }
  const auto position = [&](std::string_view key) {
    return static_cast<std::uint32_t>(std::clamp(quoted_number(fields[key]).value_or(0), 0.0, 1e9));
  };
  return {std::string(name), std::string(script), 0, position("funcLine"), position("funcColumn")};
}

}  // namespace

void StackFrames::read_frames(json::Value frames) {
  simdjson::dom::object by_id;
  if (frames.get(by_id) != simdjson::SUCCESS) {
    throw json::ValueError("\"stackFrames\" must be an object");
  }
  for (const auto [id, fields] : by_id) {
    nodes_.add_frame(frame_id_of(leading_integer(id)), hermes_frame(fields),
                     quoted_number(fields["parent"]));
  }
}

void StackFrames::add_sample(std::uint32_t thread, Nanoseconds time, json::Member frame_id) {
  samples_.push_back({thread, time, frame_id_of(quoted_number(frame_id))});
}

void StackFrames::append_to(ProfileData& recording) && {
  if (samples_.empty()) return;
  const std::vector<std::uint32_t> stacks = nodes_.append_to(recording.sampled);
  std::map<std::uint32_t, std::vector<ProfileData::Sample>> by_thread;
  for (const auto& [thread, time, frame_id] : samples_) {
    by_thread[thread].push_back({time, time, stacks[nodes_.position(frame_id)]});
  }
  for (auto& [thread, samples] : by_thread) {
    join_samples(samples);
    recording.cover(samples.front().start);
    recording.cover(samples.back().end);
    // A thread counts one profile, and any other is in the trace's events.
    if (recording.threads[thread].samples.empty())
      recording.threads[thread].samples = std::move(samples);
  }
}

}  // namespace heapsnap

// Tells the formats of profiles apart.
#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/json/json_scanner.hpp"
#include "formats/profile/cpu_profile.hpp"
#include "formats/profile/event_array.hpp"
#include "formats/profile/frame_times.hpp"
#include "formats/profile/profile_data.hpp"
#include "formats/profile/trace_events.hpp"
#include "formats/recording/htrace.hpp"

namespace heapsnap {
namespace {

ProfileData read_json_array(ByteReader& reader) {
  json::expect(reader, '[');
  if (json::peek(reader) == '{') {
    TraceEvents events;
    const bool is_whole = read_event_array(reader, events, EventArray::bare);
    ProfileData trace = std::move(events).finish(reader.task());
    if (!is_whole) trace.warnings.emplace_back("the trace has no end, and may be cut off");
    return trace;
  }
  ProfileData recording = read_frame_times(reader);
  json::expect(reader, ']');
  return recording;
}

ProfileData read_json_object(ByteReader& reader) {
  TraceEvents trace;
  bool is_trace = false;
  bool has_stack_frames = false;
  CpuProfileReader profile;
  json::Parser parser;
  json::read_object(reader, [&](const std::string& key) {
    if (key == "snapshot") refuse_profile(reader, "it is a heap snapshot");
    reader.set_section(key.substr(0, 80));
    if (key == "traceEvents") {
      if (std::exchange(is_trace, true))
        reader.fail(InputError::Kind::malformed, "the section occurs twice");
      json::expect(reader, '[');
      read_event_array(reader, trace, EventArray::in_object);
    } else if (key == "stackFrames") {
      has_stack_frames = true;
      trace.add_stack_frames(parser.read(reader));
    } else if (key == "samples" || (!is_trace && CpuProfileReader::is_member(key))) {
      const json::Value value = parser.read(reader);
      if (value["selfSize"].error() == simdjson::SUCCESS) {
        refuse_profile(reader, "it is a sampling heap profile, which `heapsnap timeline` reads");
      }
      if (key == "samples" && value.at(0).is_object()) {
        trace.add_samples(value);
      } else if (!is_trace) {
        profile.read(key, value);
      }
    } else {
      json::skip_value(reader);
    }
    reader.set_section("");
  });
  if (is_trace || (has_stack_frames && !profile.has_nodes()))
    return std::move(trace).finish(reader.task());
  if (!profile.has_nodes()) refuse_profile(reader, "it has no \"traceEvents\" or \"nodes\"");
  ProfileData recording;
  recording.threads.push_back({.label = "main"});
  std::move(profile).append_to(recording, recording.threads[0]);
  return recording;
}

bool holds_nothing(const ProfileData& recording) {
  const auto is_idle = [](const auto& thread) {
    const auto is_instant = [](const auto& sample) { return sample.start == sample.end; };
    return thread.spans.empty() && std::ranges::all_of(thread.samples, is_instant);
  };
  const auto is_unhit = [](const CallStack& stack) { return stack.self.count == 0; };
  return recording.frames.empty() && recording.counters.empty() &&
         std::ranges::all_of(recording.threads, is_idle) &&
         std::ranges::all_of(recording.sampled.stacks, is_unhit);
}

ProfileData read_profile_text(ByteReader& reader) {
  if (json::at_end(reader)) reader.fail(InputError::Kind::empty, "the file is empty");
  const char first = json::peek(reader);
  const auto read = first == '{'   ? read_json_object
                    : first == '[' ? read_json_array
                                   : read_frame_time_text;
  ProfileData recording = read(reader);
  if (!json::at_end(reader))
    reader.fail(InputError::Kind::malformed, "there is text after the end");
  if (holds_nothing(recording)) {
    recording.warnings.emplace_back("the file has no spans, samples over time, counters or frames");
  }
  return recording;
}

}  // namespace

void refuse_profile(const ByteReader& reader, const std::string& reason) {
  reader.fail(InputError::Kind::unrecognized,
              "not a trace, CPU profile or list of frame times: " + reason);
}

bool ProfileData::add_frame(double duration_ms) {
  if (!(duration_ms >= 0) || (frames_ms_ + duration_ms) * 1000 > kMaxTimeUs) return false;
  frames_ms_ += duration_ms;
  frames.push_back({end, std::llround(frames_ms_ * 1e6), duration_ms});
  end = frames.back().end;
  return true;
}

ProfileData read_profile(ByteReader& reader) {
  if (!is_htrace(reader)) return json::read_document(reader, read_profile_text);
  const std::string text = read_htrace_cpu_profile(reader);
  ByteReader inner(memory_source(text), reader.file() + " (its CPU profile)", reader.task());
  return json::read_document(inner, read_profile_text);
}

}  // namespace heapsnap

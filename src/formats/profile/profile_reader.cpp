// Tells the formats apart, and hands their JSON to simdjson a piece at a time.
#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/json/json_scanner.hpp"
#include "formats/profile/cpu_profile.hpp"
#include "formats/profile/frame_times.hpp"
#include "formats/profile/profile_data.hpp"
#include "formats/profile/trace_events.hpp"
#include "formats/recording/htrace.hpp"

namespace heapsnap {
namespace {

// Reads an array of events in batches that fit the cache, so a trace can be of any size.
class EventArrayReader {
 public:
  /// A bare array may lack its end, since a tracer can be killed at any time.
  EventArrayReader(ByteReader& reader, TraceEvents& events, bool is_bare)
      : reader_(reader), events_(events), is_bare_(is_bare) {}

  /// Starts after the opening bracket, and says whether there was a closing one.
  bool read() && {
    std::uint64_t next_batch_offset = 0;
    while (!is_at_end()) {
      if (reader_.offset() < next_batch_offset) {
        read_one();
      } else if (!read_batch()) {
        next_batch_offset = reader_.offset() + kBatchSize;
        read_one();
      }
      if (!is_at_end()) json::expect(reader_, ',');
    }
    if (json::at_end(reader_)) return false;
    json::expect(reader_, ']');
    return true;
  }

 private:
  static constexpr std::size_t kBatchSize = std::size_t{128} << 10;

  bool is_at_end() { return (is_bare_ && json::at_end(reader_)) || json::peek(reader_) == ']'; }

  // Where the last event that seems whole ends: before a comma and what the first event starts
  // with. Only a right guess leaves valid JSON, so the parser checks it.
  static std::size_t guess_batch_end(std::string_view text) {
    constexpr std::string_view kSpace = " \n\r\t";
    const std::string_view opening = text.substr(0, std::min<std::size_t>(text.find(':'), 32));
    const std::size_t next = text.rfind(opening);
    if (next == 0) return 0;
    const std::size_t comma = text.find_last_not_of(kSpace, next - 1);
    return text[comma] == ',' ? comma : 0;
  }

  bool read_batch() {
    const std::string_view ahead = reader_.peek(kBatchSize).substr(0, kBatchSize);
    const std::size_t length = guess_batch_end(ahead);
    if (length == 0) return false;
    batch_.assign("[").append(ahead, 0, length).append("]");
    const std::optional<json::Value> batch = parser_.parse(batch_);
    if (!batch) return false;
    std::size_t done = 0;
    try {
      for (const json::Value event : json::array_of(json::Value(*batch), "traceEvents")) {
        add(event);
        ++done;
      }
    } catch (const json::ValueError& error) {
      for (; done > 0; --done) {
        json::skip_value(reader_);
        json::expect(reader_, ',');
      }
      json::peek(reader_);
      fail_in_event(reader_.offset(), error);
    }
    reader_.skip(length);
    return true;
  }

  void read_one() {
    const std::uint64_t offset = reader_.offset();
    try {
      add(parser_.read(reader_));
    } catch (const json::ValueError& error) {
      fail_in_event(offset, error);
    }
  }

  void add(json::Value event) {
    if (is_first_ && is_bare_ && json::text_or(event["ph"]).empty()) {
      refuse_profile(reader_, "its first item is neither an event nor a number");
    }
    is_first_ = false;
    events_.add(event);
  }

  [[noreturn]] void fail_in_event(std::uint64_t offset, const json::ValueError& error) const {
    reader_.fail_at(offset, InputError::Kind::malformed, error.what());
  }

  ByteReader& reader_;
  TraceEvents& events_;
  bool is_bare_;
  bool is_first_ = true;
  json::Parser parser_;
  std::string batch_;
};

ProfileData read_json_array(ByteReader& reader) {
  json::expect(reader, '[');
  if (json::peek(reader) == '{') {
    TraceEvents events;
    const bool is_whole = EventArrayReader(reader, events, true).read();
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
  CpuProfileReader profile;
  json::Parser parser;
  json::read_object(reader, [&](const std::string& key) {
    if (key == "snapshot") refuse_profile(reader, "it is a heap snapshot");
    reader.set_section(key.substr(0, 80));
    if (key == "traceEvents") {
      if (std::exchange(is_trace, true))
        reader.fail(InputError::Kind::malformed, "the section occurs twice");
      json::expect(reader, '[');
      EventArrayReader(reader, trace, false).read();
    } else if (key == "stackFrames") {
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
  if (is_trace) return std::move(trace).finish(reader.task());
  if (!profile.has_nodes()) refuse_profile(reader, "it has no \"traceEvents\" or \"nodes\"");
  ProfileData recording;
  recording.threads.push_back({.label = "main"});
  std::move(profile).append_to(recording, recording.threads[0]);
  return recording;
}

bool holds_nothing(const ProfileData& recording) {
  const auto is_idle = [](const auto& thread) {
    return thread.spans.empty() && thread.samples.empty();
  };
  const auto is_unhit = [](const CallStack& stack) { return stack.self.count == 0; };
  return recording.frames.empty() && recording.counters.empty() &&
         std::ranges::all_of(recording.threads, is_idle) &&
         std::ranges::all_of(recording.sampled.stacks, is_unhit);
}

ProfileData read_profile_text(ByteReader& reader) try {
  if (json::at_end(reader)) reader.fail(InputError::Kind::empty, "the file is empty");
  const char first = json::peek(reader);
  const auto read = first == '{'   ? read_json_object
                    : first == '[' ? read_json_array
                                   : read_frame_time_text;
  ProfileData recording = read(reader);
  if (!json::at_end(reader))
    reader.fail(InputError::Kind::malformed, "there is text after the end");
  if (holds_nothing(recording)) {
    recording.warnings.emplace_back("the file has no spans, samples, counters or frames");
  }
  return recording;
} catch (const json::ValueError& error) {
  reader.fail(InputError::Kind::malformed, error.what());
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
  if (!is_htrace(reader)) return read_profile_text(reader);
  const std::string text = read_htrace_cpu_profile(reader);
  ByteReader inner(memory_source(text), reader.file() + " (its CPU profile)", reader.task());
  return read_profile_text(inner);
}

}  // namespace heapsnap

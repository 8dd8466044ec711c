#include "formats/profile/trace_events.hpp"

#include <algorithm>
#include <cmath>

namespace heapsnap {
namespace {

std::string id_label(const std::pair<double, std::string_view>& id) {
  if (!id.second.empty()) return std::string(id.second);
  return std::to_string(std::llround(std::clamp(id.first, -0x1p62, 0x1p62)));
}

// Some tools write times in quotes. Anything else gives infinity, which no time may be.
double microseconds_in(json::Member member) {
  double time = 0;
  if (member.get(time) == simdjson::SUCCESS) return time;
  return json::Parser().parse_number(json::text_or(member)).value_or(HUGE_VAL);
}

ProfileData::HeapSizes heap_sizes_in(json::Member args) {
  const auto size = [&](std::string_view key) -> std::optional<std::int64_t> {
    if (args[key].error() != simdjson::SUCCESS) return std::nullopt;
    return std::llround(json::number_of(args[key], key));
  };
  return {size("usedHeapSizeBefore"), size("usedHeapSizeAfter")};
}

// DevTools prefers the browser's own profile to console.profile()'s, and that to any other.
int source_rank(std::string_view source) {
  if (source == "Internal") return 0;
  return source == "Inspector" ? 1 : 2;
}

}  // namespace

struct TraceEvents::Event {
  explicit Event(json::Value value) {
    simdjson::dom::object members;
    if (value.get(members) != simdjson::SUCCESS) throw json::ValueError("an event is no object");
    // One pass over the members is faster than a search for each.
    for (auto [key, member] : members) {
      if (json::Member* const place = place_for(key)) *place = json::Value(member);
    }
    name = json::text_or(name_member);
    const std::string_view letter = json::text_or(ph);
    if (letter.empty()) throw json::ValueError("an event has no \"ph\"");
    phase = letter[0];
  }

  json::Member* place_for(std::string_view key) {
    if (key == "ph") return &ph;
    if (key == "ts") return &ts;
    if (key == "id") return &id;
    if (key == "pid") return &pid;
    if (key == "tid") return &tid;
    if (key == "dur") return &dur;
    if (key == "cat") return &cat;
    if (key == "args") return &args;
    return key == "name" ? &name_member : nullptr;
  }

  // Each is in error until it is found.
  json::Member ph, ts, id, pid, tid, dur, cat, args, name_member;
  std::string_view name;
  char phase = 0;
};

TraceEvents::Id TraceEvents::read_id(json::Member member) {
  double number = 0;
  if (member.get(number) == simdjson::SUCCESS) return {number, {}};
  return {0, *id_texts_.emplace(json::text_or(member)).first};
}

std::uint32_t TraceEvents::thread_of(json::Member pid, json::Member tid) {
  const Id process = read_id(pid);
  const Id id = read_id(tid);
  if (threads_.empty() || threads_[last_thread_].process != process ||
      threads_[last_thread_].id != id) {
    const auto [found, is_new] = thread_positions_.try_emplace({process, id}, threads_.size());
    if (is_new) {
      threads_.push_back({process, id});
      recording_.threads.emplace_back();
    }
    last_thread_ = found->second;
  }
  return last_thread_;
}

std::uint32_t TraceEvents::name_of(const Event& event) {
  if (const auto found = names_.find(event.name); found != names_.end()) return found->second;
  recording_.names.push_back({std::string(event.name), std::string(json::text_or(event.cat))});
  return names_.emplace(name_texts_.emplace_back(event.name), names_.size()).first->second;
}

void TraceEvents::add(json::Value value) {
  const Event event(value);
  if (event.phase == 'M') {
    if (event.name == "thread_name") {
      const std::uint32_t thread = thread_of(event.pid, event.tid);
      threads_[thread].name = json::text_or(event.args["name"]);
    }
    return;
  }
  const bool is_span = event.phase == 'X' || event.phase == 'B' || event.phase == 'E';
  const bool is_counter = event.phase == 'C' || event.name == "UpdateCounters";
  const bool is_draw = event.name == "DrawFrame" && event.phase != 'e' && event.phase != 'E';
  const bool is_profile =
      event.name == "CpuProfile" ||
      (event.phase == 'P' && (event.name == "Profile" || event.name == "ProfileChunk"));
  const double time_us = microseconds_in(event.ts);
  // Events of no use here only mark how long the recording is. Chrome gives some the time 0.
  const bool is_used = is_span || is_counter || is_draw || is_profile;
  if (!is_used && !(time_us > 0 && time_us <= ProfileData::kMaxTimeUs)) return;
  const Nanoseconds time = from_microseconds(time_us);
  recording_.cover(time);
  if (is_span) add_span(event, time);
  if (is_counter) add_counters(event, time);
  if (is_draw) draws_[{read_id(event.pid), read_id(event.args["layerTreeId"])}].push_back(time);
  if (is_profile) add_profile_piece(event, time);
}

void TraceEvents::add_samples(json::Value samples) {
  for (const json::Value sample : json::array_of(json::Value(samples), "samples")) {
    if (sample["sf"].error() != simdjson::SUCCESS) continue;
    stack_frames_.add_sample(thread_of(sample["pid"], sample["tid"]),
                             from_microseconds(microseconds_in(sample["ts"])), sample["sf"]);
  }
}

void TraceEvents::add_span(const Event& event, Nanoseconds time) {
  const std::uint32_t thread = thread_of(event.pid, event.tid);
  const bool is_pause = event.name == "MinorGC" || event.name == "MajorGC";
  const bool is_end = event.phase == 'E';
  const std::uint32_t name = is_end && event.name.empty() ? ProfileData::kNone : name_of(event);
  if (event.phase != 'X') {
    const bool has_sizes = is_pause || name == ProfileData::kNone;
    threads_[thread].marks.push_back(
        {time, name, is_end, is_pause,
         has_sizes ? heap_sizes_in(event.args) : ProfileData::HeapSizes{}});
    return;
  }
  const bool has_duration = event.dur.error() == simdjson::SUCCESS;
  const Nanoseconds duration = has_duration ? from_microseconds(microseconds_in(event.dur)) : 0;
  // A negative duration is how some writers say that the span did not end.
  const ProfileData::Span span{time, time + std::max<Nanoseconds>(duration, 0), name, duration < 0};
  if (to_ms(span.end) * 1000 > ProfileData::kMaxTimeUs) {
    throw json::ValueError("an event ends after 4e15 microseconds");
  }
  recording_.cover(span.end);
  recording_.threads[thread].spans.push_back(span);
  if (is_pause && !span.is_unfinished) {
    recording_.threads[thread].pauses.push_back({span, heap_sizes_in(event.args)});
  }
}

void TraceEvents::add_counters(const Event& event, Nanoseconds time) {
  // A plain counter belongs to its process. DevTools' are of one heap, so of one thread.
  const bool is_plain = event.phase == 'C';
  simdjson::dom::object series;
  if ((is_plain ? event.args : event.args["data"]).get(series) != simdjson::SUCCESS) return;
  std::string prefix(is_plain ? event.name : "");
  if (is_plain && event.id.error() == simdjson::SUCCESS) {
    prefix += '[' + id_label(read_id(event.id)) + ']';
  }
  const std::uint32_t thread = thread_of(event.pid, event.tid);
  for (const auto [key, value] : series) {
    double number = 0;
    if (value.get(number) != simdjson::SUCCESS) continue;
    if (std::abs(number) > 1e100) throw json::ValueError("a counter is beyond 1e100");
    std::string name = prefix;
    if (!is_plain || key != "value") name.append(is_plain ? "." : "").append(key);
    const auto [found, is_new] = counter_positions_.try_emplace(
        {name, threads_[thread].process, is_plain ? Id{} : threads_[thread].id},
        recording_.counters.size());
    if (is_new) recording_.counters.push_back({std::move(name), thread});
    recording_.counters[found->second].readings.emplace_back(time, number);
  }
}

void TraceEvents::add_profile_piece(const Event& event, Nanoseconds time) {
  json::Value data;
  if (event.args["data"].get(data) != simdjson::SUCCESS) return;
  const bool is_whole = event.name == "CpuProfile";
  const Id id = is_whole ? Id{static_cast<double>(profiles_.size()), "whole"} : read_id(event.id);
  ProfileDraft& profile = profiles_[{read_id(event.pid), id}];
  // The pieces that follow the first come from the sampler's thread, not the sampled one.
  if (event.name != "ProfileChunk" || profile.pieces.empty())
    profile.thread = thread_of(event.pid, event.tid);
  if (profile.pieces.empty()) profile.rank = {source_rank(""), profiles_.size()};
  profile.rank.first = std::min(profile.rank.first, source_rank(json::text_or(data["source"])));
  profile.pieces.emplace_back(time, simdjson::minify(data));
}

void TraceEvents::finish_profiles(Task& task) {
  json::Parser parser;
  std::vector<ProfileDraft*> drafts;
  drafts.reserve(profiles_.size());
  for (auto& [key, draft] : profiles_) drafts.push_back(&draft);
  std::ranges::sort(drafts, {}, &ProfileDraft::rank);
  for (ProfileDraft* const next : drafts) {
    ProfileDraft& draft = *next;
    ProfileData::Thread& thread = recording_.threads[draft.thread];
    if (!thread.samples.empty()) {
      recording_.warnings.push_back(thread.label + " has another CPU profile, which is left out");
      continue;
    }
    std::ranges::stable_sort(draft.pieces, {}, [](const auto& piece) { return piece.first; });
    CpuProfileReader profile;
    profile.set_start(static_cast<double>(draft.pieces[0].first) / 1000);
    // A trace's buffer may overflow and lose pieces. The rest of it is still good.
    try {
      for (auto& [time, text] : draft.pieces) {
        task.poll();
        const std::optional<json::Value> data = parser.parse(text);
        if (!data) throw json::ValueError("a piece is not valid JSON");
        profile.read_members(json::Value(*data));
        profile.read_members((*data)["cpuProfile"]);
      }
      std::move(profile).append_to(recording_, thread);
    } catch (const json::ValueError& error) {
      thread.samples.clear();
      recording_.warnings.push_back("the sampled stacks of " + thread.label +
                                    " are left out: " + error.what());
    }
  }
}

// Each tab, and the browser's own window, draws by itself. Mixed, they would hide each other's
// gaps.
void TraceEvents::finish_frames() {
  if (draws_.empty()) return;
  auto& [source, times] =
      *std::ranges::max_element(draws_, {}, [](const auto& entry) { return entry.second.size(); });
  if (draws_.size() > 1) {
    recording_.warnings.push_back(
        std::to_string(draws_.size()) +
        " layer trees drew frames; these are the busiest one's, in process " +
        id_label(source.first));
  }
  std::ranges::sort(times);
  for (std::size_t i = 1; i < times.size(); ++i) {
    recording_.frames.push_back({times[i - 1], times[i], to_ms(times[i] - times[i - 1])});
  }
  const auto is_main = [process = source.first](const ThreadDraft& thread) {
    return thread.process == process && thread.name == "CrRendererMain";
  };
  if (std::ranges::none_of(threads_, is_main)) return;
  for (std::size_t i = 0; i < threads_.size(); ++i) {
    recording_.threads[i].holds_up_frames = is_main(threads_[i]);
  }
}

ProfileData TraceEvents::finish(Task& task) && {
  for (std::size_t i = 0; i < threads_.size(); ++i) {
    task.poll();
    ThreadDraft& draft = threads_[i];
    ProfileData::Thread& thread = recording_.threads[i];
    thread.label = (draft.name.empty() ? "" : draft.name + ' ') + id_label(draft.process) + ':' +
                   id_label(draft.id);
    pair_span_marks(std::move(draft.marks), thread);
    std::ranges::stable_sort(thread.pauses, {}, [](const auto& pause) { return pause.span.start; });
  }
  finish_profiles(task);
  std::move(stack_frames_).append_to(recording_);
  finish_frames();
  return std::move(recording_);
}

}  // namespace heapsnap

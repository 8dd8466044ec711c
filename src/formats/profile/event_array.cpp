#include "formats/profile/event_array.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "formats/json/json_scanner.hpp"

namespace heapsnap {
namespace {

class EventArrayReader {
 public:
  EventArrayReader(ByteReader& reader, TraceEvents& events, bool is_bare)
      : reader_(reader), events_(events), is_bare_(is_bare) {}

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

}  // namespace

bool read_event_array(ByteReader& reader, TraceEvents& events, EventArray kind) {
  return EventArrayReader(reader, events, kind == EventArray::bare).read();
}

}  // namespace heapsnap

#include "formats/recording/webkit_timeline.hpp"

#include <limits>
#include <utility>

#include "formats/json/json_scanner.hpp"

namespace heapsnap {
namespace {

// Enters an object, and stops at the value of `key`. False if it has none.
bool enter_member(ByteReader& reader, std::string_view key) {
  if (!json::accept(reader, '{') || json::peek(reader) != '"') return false;
  do {
    const bool is_wanted = json::read_string(reader) == key;
    json::expect(reader, ':');
    if (is_wanted) return true;
    json::skip_value(reader);
  } while (json::accept(reader, ','));
  return false;
}

class WebKitTimeline : public MessageSource {
 public:
  explicit WebKitTimeline(ByteReader& reader) : reader_(reader) {}

  std::optional<ProtocolMessage> next() override {
    if (!std::exchange(has_entered_, true)) {
      has_ended_ = !enter_member(reader_, "recording") || !enter_member(reader_, "records") ||
                   !json::accept(reader_, '[');
    }
    if (has_ended_ || json::accept(reader_, ']')) {
      has_ended_ = true;
      reader_.discard(std::numeric_limits<std::uint64_t>::max());  // A checksum may follow.
      return std::nullopt;
    }
    json::accept(reader_, ',');
    json::peek(reader_);
    record_offset_ = reader_.offset();
    ProtocolMessage message;
    message.chunk_is_whole = true;
    json::read_object(reader_, [&](const std::string& key) {
      if (key == "snapshotStringData" && json::peek(reader_) == '"') {
        message.chunk = json::read_string(reader_);
      } else {
        json::skip_value(reader_);
      }
    });
    return message;
  }

  Bookmark bookmark() const override { return {record_offset_}; }
  void resume(const Bookmark& bookmark) override {
    has_entered_ = true;
    reader_.discard(bookmark.offset - reader_.offset());
  }

  bool ends_snapshot(const ProtocolMessage* /*message*/, char /*last*/) const override {
    return true;
  }

  std::string describe_lack_of_heap() const override {
    return "this Safari recording has no snapshots; turn on its JavaScript Allocations timeline";
  }

 private:
  ByteReader& reader_;
  bool has_entered_ = false;
  bool has_ended_ = false;
  std::uint64_t record_offset_ = 0;
};

}  // namespace

bool is_webkit_timeline(ByteReader& reader) {
  constexpr std::size_t kWindow = 4096;
  ByteReader start(memory_source(reader.peek(kWindow).substr(0, kWindow)), "", reader.task());
  try {
    return enter_member(start, "recording") && json::peek(start) == '{';
  } catch (const InputError&) {
    return false;
  }
}

std::unique_ptr<MessageSource> webkit_timeline_messages(ByteReader& reader) {
  return std::make_unique<WebKitTimeline>(reader);
}

}  // namespace heapsnap

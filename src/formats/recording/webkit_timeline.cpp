#include "formats/recording/webkit_timeline.hpp"

#include <utility>

#include "formats/json/json_lookahead.hpp"
#include "formats/json/json_scanner.hpp"
#include "io/decompress.hpp"

namespace heapsnap {
namespace {

bool enter_member(ByteReader& reader, std::string_view key) {
  return json::seek_key(reader, {key}) == key;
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
      check_compression(reader_);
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
  return json::start_passes(reader, [](ByteReader& start) {
    return enter_member(start, "recording") && json::peek(start) == '{';
  });
}

std::unique_ptr<MessageSource> webkit_timeline_messages(ByteReader& reader) {
  return std::make_unique<WebKitTimeline>(reader);
}

}  // namespace heapsnap

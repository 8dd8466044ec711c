#include "formats/recording/protocol_log.hpp"

#include "formats/json/json_lookahead.hpp"
#include "formats/json/json_scanner.hpp"

namespace heapsnap {
namespace {

class ProtocolLog : public MessageSource {
 public:
  explicit ProtocolLog(ByteReader& reader) : reader_(reader) {}

  std::optional<ProtocolMessage> next() override {
    if (!pass_separator()) return std::nullopt;
    message_offset_ = reader_.offset();
    ProtocolMessage message;
    read_protocol_message(reader_, message);
    return message;
  }

  Bookmark bookmark() const override { return {message_offset_}; }
  void resume(const Bookmark& bookmark) override {
    reader_.discard(bookmark.offset - reader_.offset());
  }

  // A log may have no replies, or replies to other requests between the chunks.
  bool ends_snapshot(const ProtocolMessage* message, char last) const override {
    return last == '}' && (message == nullptr || message->reply_to);
  }

  std::string describe_lack_of_heap() const override {
    return "this log of protocol messages has no HeapProfiler.addHeapSnapshotChunk";
  }

 private:
  // The messages may also be the items of one array, as `jq --slurp` leaves them.
  bool pass_separator() {
    if (!is_in_array_ && json::at_end(reader_)) return false;
    if (json::accept(reader_, '[')) is_in_array_ = true;
    if (json::accept(reader_, ']')) {
      is_in_array_ = false;
      return !json::at_end(reader_);
    }
    json::accept(reader_, ',');
    json::peek(reader_);
    return true;
  }

  ByteReader& reader_;
  bool is_in_array_ = false;
  std::uint64_t message_offset_ = 0;
};

}  // namespace

// The first key that only one of them has tells a message from a snapshot.
bool is_protocol_log(ByteReader& reader) {
  return json::start_passes(reader, [](ByteReader& start) {
    json::accept(start, '[');
    const std::string key = json::seek_key(
        start, {"method", "params", "result", "error", "snapshot", "nodes", "edges"});
    return key == "method" || key == "params" || key == "result" || key == "error";
  });
}

std::unique_ptr<MessageSource> protocol_log_messages(ByteReader& reader) {
  return std::make_unique<ProtocolLog>(reader);
}

}  // namespace heapsnap

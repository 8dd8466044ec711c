#include "formats/recording/protocol_message.hpp"

#include "base/text.hpp"
#include "formats/json/json_scanner.hpp"

namespace heapsnap {
namespace {

// Calls `read` at the value of one key, if the reader is at an object that has it.
template <class Read>
void read_message_member(ByteReader& reader, std::string_view wanted, const Read& read) {
  if (json::peek(reader) != '{') return json::skip_value(reader);
  json::read_object(
      reader, [&](const std::string& key) { key == wanted ? read() : json::skip_value(reader); });
}

}  // namespace

// simdjson would refuse a chunk that ends within a character, or that holds Ark's unchecked bytes.
void read_protocol_message(ByteReader& reader, ProtocolMessage& message) {
  std::optional<std::uint64_t> id;
  std::string method;
  const auto read_chunk = [&] {
    message.chunk_is_whole = json::peek(reader) == '{';
    message.chunk =
        json::peek(reader) == '"' ? json::read_string(reader) : json::copy_value(reader);
  };
  json::read_object(reader, [&](const std::string& key) {
    const char first = json::peek(reader);
    if (key == "id" && is_digit(first)) {
      id = json::read_unsigned(reader);
    } else if (key == "method" && first == '"') {
      method = json::read_string(reader);
    } else if (key == "params") {
      read_message_member(reader, "chunk", read_chunk);
    } else if (key == "result") {
      read_message_member(reader, "profile",
                          [&] { message.cpu_profile = json::copy_value(reader); });
    } else {
      json::skip_value(reader);
    }
  });
  if (!method.empty() && method != "HeapProfiler.addHeapSnapshotChunk") message.chunk.reset();
  if (method.empty() && !message.chunk) message.reply_to = id;
}

}  // namespace heapsnap

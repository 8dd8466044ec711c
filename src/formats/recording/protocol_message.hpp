// Messages of the Chrome DevTools Protocol, as a log or a trace has kept them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "io/byte_reader.hpp"

namespace heapsnap {

/// What matters to us of one message.
struct ProtocolMessage {
  std::optional<std::string> chunk;        ///< a piece of a snapshot's text
  bool chunk_is_whole = false;             ///< SmartPerf's splitter puts it all in one message
  std::optional<std::uint64_t> reply_to;   ///< the id of the request that it answers
  std::optional<std::string> cpu_profile;  ///< as JSON
  std::optional<std::uint64_t> time_ns;    ///< since 1970
};

/// If this throws, `message` keeps what came before the fault.
void read_protocol_message(ByteReader& reader, ProtocolMessage& message);

/// The messages of a file, one after another.
class MessageSource {
 public:
  /// Where a message starts, and what it takes to carry on from there.
  struct Bookmark {
    std::uint64_t offset = 0;
    std::optional<std::uint64_t> part_end{};
  };

  MessageSource() = default;
  MessageSource(const MessageSource&) = delete;
  MessageSource& operator=(const MessageSource&) = delete;
  virtual ~MessageSource() = default;

  /// Nothing at the end. Throws InputError.
  virtual std::optional<ProtocolMessage> next() = 0;
  /// The place of the message that next() gave last.
  virtual Bookmark bookmark() const = 0;
  /// Goes forwards to a bookmark from an earlier reading of the file.
  virtual void resume(const Bookmark& bookmark) = 0;

  /// Whether a message ends a snapshot whose text so far has `last` as its last visible character.
  /// A null message stands for the end of the file, or the start of another snapshot.
  virtual bool ends_snapshot(const ProtocolMessage* message, char last) const = 0;
  /// Whether the recording stopped short, which leaves what it has usable.
  virtual bool was_interrupted() const { return false; }
  /// The cause to give if the file turns out to hold no snapshot.
  virtual std::string describe_lack_of_heap() const = 0;
};

}  // namespace heapsnap

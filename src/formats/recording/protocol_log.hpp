// A saved log of DevTools protocol messages, one JSON object after another.
#pragma once

#include <memory>

#include "formats/recording/protocol_message.hpp"
#include "io/byte_reader.hpp"

namespace heapsnap {

/// Looks at the bytes ahead, without consuming them.
bool is_protocol_log(ByteReader& reader);

/// `reader` must outlive the result.
std::unique_ptr<MessageSource> protocol_log_messages(ByteReader& reader);

}  // namespace heapsnap

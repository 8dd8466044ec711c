// What Safari's Timelines tab exports: records of many kinds, of which some hold a whole snapshot.
#pragma once

#include <memory>

#include "formats/recording/protocol_message.hpp"
#include "io/byte_reader.hpp"

namespace heapsnap {

/// Looks at the bytes ahead, without consuming them.
bool is_webkit_timeline(ByteReader& reader);

/// `reader` must outlive the result.
std::unique_ptr<MessageSource> webkit_timeline_messages(ByteReader& reader);

}  // namespace heapsnap

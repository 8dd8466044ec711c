// OpenHarmony SmartPerf's .htrace: parts that hold protobuf records, some of which hold the
// protocol messages that the Ark engine sent. Each function takes a reader of decompressed bytes.
#pragma once

#include <memory>
#include <string>

#include "formats/recording/protocol_message.hpp"
#include "io/byte_reader.hpp"

namespace heapsnap {

/// Looks at the bytes ahead, without consuming them.
bool is_htrace(ByteReader& reader);

/// `reader` must outlive the result.
std::unique_ptr<MessageSource> htrace_messages(ByteReader& reader);

/// The JSON of the trace's last CPU profile, as a .cpuprofile has it. Throws InputError if the
/// trace is damaged, or has none; the error then names the plugins that it does have.
std::string read_htrace_cpu_profile(ByteReader& reader);

}  // namespace heapsnap

// Hands a trace's events to simdjson in batches that fit the cache, so a trace can be of any size.
#pragma once

#include <cstdint>

#include "formats/profile/trace_events.hpp"
#include "io/byte_reader.hpp"

namespace heapsnap {

/// A bare array may lack its end, since a tracer can be killed at any time.
enum class EventArray : std::uint8_t { bare, in_object };

/// Starts after the opening bracket, and says whether there was a closing one.
bool read_event_array(ByteReader& reader, TraceEvents& events, EventArray kind);

}  // namespace heapsnap

// Telling kinds of JSON file apart by their first keys.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "io/byte_reader.hpp"

namespace heapsnap::json {

/// Enters an object, and stops at the value of its first key that is among `keys`. Gives that key,
/// or "" if there is none or this is no object. Throws InputError.
std::string seek_key(ByteReader& reader, std::initializer_list<std::string_view> keys);

/// Runs `test` on a copy of the next few kilobytes, so that nothing is consumed. False if it
/// throws InputError, as it does on reading past them.
bool start_passes(ByteReader& reader, bool (*test)(ByteReader&));

}  // namespace heapsnap::json

// Steps through JSON that is too large, or too damaged in its strings, for simdjson to take whole.
// Each function first passes over white space, and throws InputError at the reader's place.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <string>

#include "heapsnap/string_pool.hpp"
#include "io/byte_reader.hpp"

namespace heapsnap::json {

/// True if only white space was left.
bool at_end(ByteReader& reader);
/// The next byte, which is not consumed.
char peek(ByteReader& reader);
/// Consumes the next byte if it is `token`.
bool accept(ByteReader& reader, char token);
void expect(ByteReader& reader, char token);

std::uint64_t read_unsigned(ByteReader& reader);
/// A string's content, with its escapes resolved. It may not be valid UTF-8.
std::string read_string(ByteReader& reader);
/// Adds each string of an array to `pool`.
void read_strings(ByteReader& reader, StringPool& pool);

/// Calls `read_value` for each key of an object, with the reader at the key's value.
void read_object(ByteReader& reader, const std::function<void(const std::string&)>& read_value);

/// Calls `read_item` with the reader at each item of an array.
void read_array(ByteReader& reader, const std::function<void()>& read_item);

/// Passes over any value within the nesting limit. Only its brackets and quotes are looked at.
void skip_value(ByteReader& reader);
/// As skip_value(), but returns the value's text.
std::string copy_value(ByteReader& reader,
                       std::uint64_t most_bytes = std::numeric_limits<std::uint64_t>::max());

}  // namespace heapsnap::json

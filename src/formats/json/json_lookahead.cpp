#include "formats/json/json_lookahead.hpp"

#include <algorithm>

#include "formats/json/json_scanner.hpp"

namespace heapsnap::json {

std::string seek_key(ByteReader& reader, std::initializer_list<std::string_view> keys) {
  if (!accept(reader, '{') || peek(reader) != '"') return "";
  do {
    std::string key = read_string(reader);
    expect(reader, ':');
    if (std::ranges::find(keys, key) != keys.end()) return key;
    skip_value(reader);
  } while (accept(reader, ','));
  return "";
}

bool start_passes(ByteReader& reader, bool (*test)(ByteReader&)) {
  constexpr std::size_t kWindow = 4096;
  ByteReader start(memory_source(reader.peek(kWindow).substr(0, kWindow)), "", reader.task());
  try {
    return test(start);
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace heapsnap::json

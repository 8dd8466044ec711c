// As much of the protobuf wire format as it takes to walk over a message's fields.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace heapsnap::protobuf {

struct Field {
  std::uint64_t number = 0;
  std::uint64_t value = 0;   ///< of a varint
  std::string_view bytes{};  ///< of any other kind
};

/// Removes a varint, which may be padded beyond its shortest form.
inline std::optional<std::uint64_t> take_varint(std::string_view& message) {
  std::uint64_t value = 0;
  for (unsigned shift = 0; shift < 64 && !message.empty(); shift += 7) {
    const auto byte = static_cast<unsigned char>(message.front());
    message.remove_prefix(1);
    value |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return value;
  }
  return std::nullopt;
}

/// Removes the first field. Returns nothing if it is not valid.
inline std::optional<Field> take_field(std::string_view& message) {
  const std::optional<std::uint64_t> tag = take_varint(message);
  if (!tag || *tag >> 3 == 0) return std::nullopt;
  const std::uint64_t wire_type = *tag & 7;
  std::optional<std::uint64_t> number;
  if (wire_type == 0 || wire_type == 2) number = take_varint(message);
  if (wire_type == 1) number = 8;
  if (wire_type == 5) number = 4;
  if (!number) return std::nullopt;
  if (wire_type == 0) return Field{*tag >> 3, *number};
  if (*number > message.size()) return std::nullopt;
  const Field field{*tag >> 3, 0, message.substr(0, *number)};
  message.remove_prefix(*number);
  return field;
}

}  // namespace heapsnap::protobuf

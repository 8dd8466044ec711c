// simdjson, for the JSON of profiles and traces: pieces of a file that a ByteReader hands over.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <simdjson.h>

#include "io/byte_reader.hpp"
#include "io/decompress.hpp"

namespace heapsnap::json {

using Value = simdjson::dom::element;
/// A member that may be missing.
using Member = simdjson::simdjson_result<Value>;

/// A value that breaks its format's rules. Whoever read it knows the place, and makes it an
/// InputError.
class ValueError : public Error {
 public:
  using Error::Error;
};

/// Also takes what real files hold and simdjson refuses. Lone surrogates and invalid UTF-8 become
/// U+FFFD, and integers beyond 64 bits become floating-point numbers. A value lasts until the
/// parser's next use.
class Parser {
 public:
  /// None if the text is not JSON. May change the text.
  std::optional<Value> parse(std::string& text);
  /// Reads the value ahead, or throws InputError.
  Value read(ByteReader& reader);
  /// None if the text is anything but one number.
  std::optional<double> parse_number(std::string_view text);

 private:
  simdjson::dom::parser parser_;
};

/// Gives what `read` makes of `reader`. A ValueError gets its place, and bad text that comes from
/// damaged compression is blamed on that.
template <class Result>
Result read_document(ByteReader& reader, Result (*read)(ByteReader&)) try {
  return read(reader);
} catch (const ValueError& error) {
  const std::uint64_t offset = reader.offset();
  check_compression(reader);
  reader.fail_at(offset, InputError::Kind::malformed, error.what());
} catch (const InputError& error) {
  using Kind = InputError::Kind;
  if (error.kind() == Kind::malformed || error.kind() == Kind::unrecognized)
    check_compression(reader);
  throw;
}

/// Each gives `fallback` for a member that is missing or of another type.
std::string_view text_or(Member member, std::string_view fallback = "");
double number_or(Member member, double fallback);

/// Each throws ValueError, which says what `name` must be.
simdjson::dom::array array_of(Member member, std::string_view name);
/// At most 2^53 either way, so that sums of these neither overflow nor become infinite.
double number_of(Member member, std::string_view name);

}  // namespace heapsnap::json

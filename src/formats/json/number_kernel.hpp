// Turns the text of a JSON array of integers into values. This is most of a snapshot's bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace heapsnap {

/// A kernel may read this many bytes before and after its text, and write this many values more
/// than there are. The bytes before must not be digits, and those after must be spaces.
inline constexpr std::size_t kKernelPadding = 64;

/// A number that 32 unsigned bits cannot hold. Its place among the values has its low bits.
struct WideNumber {
  std::size_t position;
  std::int64_t value;

  bool operator==(const WideNumber&) const = default;
};

struct NumberKernel {
  std::string_view name;
  std::size_t (*count_commas)(std::string_view text);
  /// Reads numbers that are each followed by a comma, with any white space between. Returns false
  /// for anything unusual, which parse_numbers() must then read or explain.
  bool (*parse)(std::string_view text, std::uint32_t* values);
};

/// The kernels that this processor can run, fastest first. The last is the portable one.
std::span<const NumberKernel> number_kernels();

struct NumberSyntaxError {
  std::size_t offset;
  std::string_view cause;

  bool operator==(const NumberSyntaxError&) const = default;
};

/// Reads `text` with `kernel`, or else the slow way, which also knows wide and negative numbers.
std::optional<NumberSyntaxError> parse_numbers(const NumberKernel& kernel, std::string_view text,
                                               std::uint32_t* values,
                                               std::vector<WideNumber>& wide);

}  // namespace heapsnap

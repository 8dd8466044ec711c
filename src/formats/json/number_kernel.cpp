#include "formats/json/number_kernel.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "base/text.hpp"

namespace heapsnap {

#ifdef HEAPSNAP_HAVE_AVX2
std::size_t count_commas_avx2(const char* text, std::size_t size);
bool parse_numbers_avx2(const char* text, std::size_t size, std::uint32_t* values);
#endif
#ifdef HEAPSNAP_HAVE_NEON
std::size_t count_commas_neon(const char* text, std::size_t size);
bool parse_numbers_neon(const char* text, std::size_t size, std::uint32_t* values);
#endif

namespace {

std::size_t count_commas_portable(std::string_view text) {
  return static_cast<std::size_t>(std::count(text.begin(), text.end(), ','));
}

// The final comma stops every inner loop, so only the outer one looks for the end.
bool parse_numbers_portable(std::string_view text, std::uint32_t* values) {
  const char* next = text.data();
  const char* const end = next + text.size();
  while (next != end) {
    while (is_json_space(*next)) ++next;
    const char* const digits = next;
    std::uint64_t value = 0;
    while (is_digit(*next)) value = value * 10 + static_cast<unsigned>(*next++ - '0');
    if (next == digits || next - digits > 10 || value >> 32 != 0) return false;
    while (is_json_space(*next)) ++next;
    if (*next++ != ',') return false;
    *values++ = static_cast<std::uint32_t>(value);
  }
  return true;
}

template <auto count_commas, auto parse>
NumberKernel vector_kernel(std::string_view name) {
  return {name, [](std::string_view text) { return count_commas(text.data(), text.size()); },
          [](std::string_view text, std::uint32_t* values) {
            return parse(text.data(), text.size(), values);
          }};
}

std::vector<NumberKernel> detect_kernels() {
  std::vector<NumberKernel> kernels;
#ifdef HEAPSNAP_HAVE_AVX2
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("popcnt")) {
    kernels.push_back(vector_kernel<count_commas_avx2, parse_numbers_avx2>("avx2"));
  }
#endif
#ifdef HEAPSNAP_HAVE_NEON
  kernels.push_back(vector_kernel<count_commas_neon, parse_numbers_neon>("neon"));
#endif
  kernels.push_back({"portable", count_commas_portable, parse_numbers_portable});
  return kernels;
}

}  // namespace

std::span<const NumberKernel> number_kernels() {
  static const std::vector<NumberKernel> kernels = detect_kernels();
  return kernels;
}

std::optional<NumberSyntaxError> parse_numbers(const NumberKernel& kernel, std::string_view text,
                                               std::uint32_t* values,
                                               std::vector<WideNumber>& wide) {
  wide.clear();
  if (kernel.parse(text, values)) return std::nullopt;
  const char* next = text.data();
  const char* const end = next + text.size();
  const auto error = [&](std::string_view cause) {
    return NumberSyntaxError{static_cast<std::size_t>(next - text.data()), cause};
  };
  for (std::size_t position = 0; next != end; ++position, ++next) {
    while (is_json_space(*next)) ++next;
    std::int64_t value = 0;
    const auto [after, status] = std::from_chars(next, end, value);
    if (status == std::errc::result_out_of_range) return error("the number does not fit 63 bits");
    if (status != std::errc{}) return error("expected an integer");
    next = after;
    while (is_json_space(*next)) ++next;
    if (*next != ',') return error("expected a comma or the end of the array after an integer");
    values[position] = static_cast<std::uint32_t>(value);
    if (value != values[position]) wide.push_back({position, value});
  }
  return std::nullopt;
}

}  // namespace heapsnap

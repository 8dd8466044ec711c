#include <arm_neon.h>

#include "formats/json/number_kernel_vector.hpp"

namespace heapsnap {
namespace {

struct Neon {
  // NEON has no instruction for a bit per byte. Give each byte its bit's weight, and add them up.
  template <class Test>
  static std::uint64_t mask(const char* block, Test test) {
    const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    const auto quarter = [&](int at) {
      return vandq_u8(test(vld1q_u8(reinterpret_cast<const std::uint8_t*>(block) + at)), weights);
    };
    const uint8x16_t sums =
        vpaddq_u8(vpaddq_u8(quarter(0), quarter(16)), vpaddq_u8(quarter(32), quarter(48)));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
  }

  static uint8x16_t equals(uint8x16_t bytes, std::uint8_t byte) {
    return vceqq_u8(bytes, vdupq_n_u8(byte));
  }

  static std::uint64_t commas(const char* block) {
    return mask(block, [](uint8x16_t bytes) { return equals(bytes, ','); });
  }

  static ByteMasks classify(const char* block) {
    const auto is_digit = [](uint8x16_t bytes) {
      return vcltq_u8(vsubq_u8(bytes, vdupq_n_u8('0')), vdupq_n_u8(10));
    };
    const auto is_space = [](uint8x16_t bytes) {
      return vorrq_u8(vorrq_u8(equals(bytes, ' '), equals(bytes, '\n')),
                      vorrq_u8(equals(bytes, '\r'), equals(bytes, '\t')));
    };
    return {mask(block, is_digit), commas(block), mask(block, is_space)};
  }

  // Gives each of two words as two numbers of four digits.
  static uint32x4_t convert_halves(const std::uint64_t* words) {
    const uint8x16_t digits = vsubq_u8(vreinterpretq_u8_u64(vld1q_u64(words)), vdupq_n_u8('0'));
    // A separator, and all that precedes it, is not this number's.
    uint64x2_t foreign = vreinterpretq_u64_u8(vcgtq_u8(digits, vdupq_n_u8(9)));
    foreign = vorrq_u64(foreign, vshrq_n_u64(foreign, 8));
    foreign = vorrq_u64(foreign, vshrq_n_u64(foreign, 16));
    foreign = vorrq_u64(foreign, vshrq_n_u64(foreign, 32));
    const uint8x16_t own = vbicq_u8(digits, vreinterpretq_u8_u64(foreign));
    const uint16x8_t pairs =
        vpaddlq_u8(vmulq_u8(own, vreinterpretq_u8_u16(vdupq_n_u16(1 << 8 | 10))));
    return vpaddlq_u16(vmulq_u16(pairs, vreinterpretq_u16_u32(vdupq_n_u32(1 << 16 | 100))));
  }

  static void convert(const std::uint64_t* words, std::uint32_t* values) {
    const uint32x4_t weights = vreinterpretq_u32_u64(vdupq_n_u64(std::uint64_t{1} << 32 | 10000));
    for (int i = 0; i < 8; i += 4) {
      vst1q_u32(values + i, vpaddq_u32(vmulq_u32(convert_halves(words + i), weights),
                                       vmulq_u32(convert_halves(words + i + 2), weights)));
    }
  }
};

}  // namespace

std::size_t count_commas_neon(const char* text, std::size_t size) {
  return VectorKernel<Neon>::count_commas(text, size);
}

bool parse_numbers_neon(const char* text, std::size_t size, std::uint32_t* values) {
  return VectorKernel<Neon>::parse(text, size, values);
}

}  // namespace heapsnap

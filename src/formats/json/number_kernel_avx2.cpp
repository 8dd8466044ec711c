#include <immintrin.h>

#include "formats/json/number_kernel_vector.hpp"

namespace heapsnap {
namespace {

struct Avx2 {
  static __m256i load(const void* bytes) {
    return _mm256_loadu_si256(static_cast<const __m256i*>(bytes));
  }

  template <class Test>
  static std::uint64_t mask(const char* block, Test test) {
    const auto half = [&](const char* bytes) -> std::uint64_t {
      return static_cast<std::uint32_t>(_mm256_movemask_epi8(test(load(bytes))));
    };
    return half(block) | half(block + 32) << 32;
  }

  static std::uint64_t commas(const char* block) {
    return mask(block,
                [](__m256i bytes) { return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(',')); });
  }

  static ByteMasks classify(const char* block) {
    const auto is_digit = [](__m256i bytes) {
      // Moves the digits to the bottom of the signed range.
      const __m256i moved = _mm256_add_epi8(bytes, _mm256_set1_epi8(0x80 - '0'));
      return _mm256_cmpgt_epi8(_mm256_set1_epi8(-128 + 10), moved);
    };
    const auto is_space = [](__m256i bytes) {
      // Each kind of space has low four bits of its own, which look it up.
      const __m256i spaces = _mm256_broadcastsi128_si256(
          _mm_setr_epi8(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', 0, 0, '\r', 0, 0));
      return _mm256_cmpeq_epi8(bytes, _mm256_shuffle_epi8(spaces, bytes));
    };
    return {mask(block, is_digit), commas(block), mask(block, is_space)};
  }

  // Gives each of four words as two numbers of four digits.
  static __m256i convert_halves(const std::uint64_t* words) {
    const __m256i digits = _mm256_sub_epi8(load(words), _mm256_set1_epi8('0'));
    // Separators are below '0'. They, and all that precedes them, are not this number's.
    __m256i foreign = _mm256_cmpgt_epi8(_mm256_setzero_si256(), digits);
    foreign = _mm256_or_si256(foreign, _mm256_srli_epi64(foreign, 8));
    foreign = _mm256_or_si256(foreign, _mm256_srli_epi64(foreign, 16));
    foreign = _mm256_or_si256(foreign, _mm256_srli_epi64(foreign, 32));
    const __m256i pairs =
        _mm256_maddubs_epi16(_mm256_andnot_si256(foreign, digits), _mm256_set1_epi16(1 << 8 | 10));
    return _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100));
  }

  static void convert(const std::uint64_t* words, std::uint32_t* values) {
    const __m256i halves = _mm256_packus_epi32(convert_halves(words), convert_halves(words + 4));
    const __m256i numbers = _mm256_madd_epi16(halves, _mm256_set1_epi32(1 << 16 | 10000));
    // Packing works within 128-bit lanes, and so has interleaved the two inputs.
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(values),
                        _mm256_permute4x64_epi64(numbers, _MM_SHUFFLE(3, 1, 2, 0)));
  }
};

}  // namespace

std::size_t count_commas_avx2(const char* text, std::size_t size) {
  return VectorKernel<Avx2>::count_commas(text, size);
}

bool parse_numbers_avx2(const char* text, std::size_t size, std::uint32_t* values) {
  return VectorKernel<Avx2>::parse(text, size, values);
}

}  // namespace heapsnap

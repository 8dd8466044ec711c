// The algorithm of the vector kernels, for any instruction set.
//
// Files that include this are built with their instruction set enabled, so they use nothing from
// the standard library that could leave a shared copy of a function compiled that way.
//
// An instruction set supplies:
//   static ByteMasks classify(const char* block);      // of 64 bytes
//   static std::uint64_t commas(const char* block);
//   static void convert(const std::uint64_t* words, std::uint32_t* values);  // 8 of each
// A word is the 8 bytes of text that end with a number's last digit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace heapsnap {

/// A bit per byte of a block, the first byte's lowest.
struct ByteMasks {
  std::uint64_t digits;
  std::uint64_t commas;
  std::uint64_t spaces;
};

template <class Instructions>
class VectorKernel {
 public:
  static std::size_t count_commas(const char* text, std::size_t size) {
    std::size_t count = 0;
    std::size_t at = 0;
    for (; at + kBlock <= size; at += kBlock) count += count_bits(Instructions::commas(text + at));
    for (; at < size; ++at) count += text[at] == ',' ? 1 : 0;
    return count;
  }

  static bool parse(const char* text, std::size_t size, std::uint32_t* values) {
    VectorKernel kernel;
    for (std::size_t at = 0; at < size; at += kBatch) {
      const std::size_t batch = size - at < kBatch ? size - at : kBatch;
      if (!kernel.parse_batch(text + at, batch, values)) return false;
    }
    return true;
  }

 private:
  static constexpr std::size_t kBlock = 64;
  // Small enough that a batch's words stay in the first-level cache.
  static constexpr std::size_t kBatch = 32 * kBlock;

  struct LongNumber {
    const char* end;
    std::size_t position;
  };

  static std::size_t count_bits(std::uint64_t bits) {
    return static_cast<std::size_t>(__builtin_popcountll(bits));
  }

  // Gives 63 or 64 when there is none, so that the caller may overshoot.
  static int lowest_bit(std::uint64_t bits) {
#ifdef __BMI__
    return static_cast<int>(__builtin_ia32_tzcnt_u64(bits));
#else
    return __builtin_ctzll(bits | std::uint64_t{1} << 63);
#endif
  }

  bool parse_batch(const char* text, std::size_t size, std::uint32_t*& values) {
    std::uint64_t words[kBatch / 2 + kBlock];
    LongNumber long_numbers[kBatch / 8];
    std::size_t count = 0;
    std::size_t long_count = 0;
    std::uint64_t faults = 0;
    for (const char* block = text; block < text + size; block += kBlock) {
      const ByteMasks masks = Instructions::classify(block);
      const std::uint64_t ends = ~masks.digits & (masks.digits << 1 | previous_digits_ >> 63);
      faults |= find_faults(masks, ends);
      for (std::uint64_t bits = ends & after_nine_digits(masks.digits); bits != 0;
           bits &= bits - 1) {
        long_numbers[long_count++] = {block + lowest_bit(bits),
                                      count + count_bits(ends & (bits ^ (bits - 1))) - 1};
      }
      previous_digits_ = masks.digits;
      gather_words(block, ends, words + count);
      count += count_bits(ends);
    }
    if (faults != 0) return false;

    std::memset(words + count, 0, 8 * sizeof(std::uint64_t));
    for (std::size_t i = 0; i < count; i += 8) Instructions::convert(words + i, values + i);
    for (std::size_t i = 0; i < long_count; ++i) {
      if (!convert_long(long_numbers[i].end, values[long_numbers[i].position])) return false;
    }
    values += count;
    return true;
  }

  // Every byte must be known, and the commas must be exactly the first bytes, spaces aside, after
  // the numbers. Adding a bit to a run of spaces carries it to the byte after the run.
  std::uint64_t find_faults(const ByteMasks& masks, std::uint64_t ends) {
    std::uint64_t carried = 0;
    comma_is_due_ = __builtin_add_overflow(masks.spaces, ends | comma_is_due_, &carried) ? 1 : 0;
    return ((carried & ~masks.spaces) ^ masks.commas) |
           ~(masks.digits | masks.commas | masks.spaces);
  }

  // Marks the bytes that follow nine digits. A second look, from half a block earlier, sees the
  // runs that began in the previous block.
  std::uint64_t after_nine_digits(std::uint64_t digits) const {
    const auto mark = [](std::uint64_t bits) {
      std::uint64_t run = bits & bits << 1;
      run &= run << 2;
      run &= run << 4;
      return (run & bits << 8) << 1;
    };
    return mark(digits) | mark(digits << 32 | previous_digits_ >> 32) >> 32;
  }

  // Copying a fixed number of words, needed or not, avoids a branch that cannot be predicted.
  static void gather_words(const char* block, std::uint64_t ends, std::uint64_t* words) {
    const auto copy = [&](int count) {
#pragma GCC unroll 16
      for (int i = 0; i < count; ++i) {
        std::memcpy(words++, block + lowest_bit(ends) - 8, 8);
        ends &= ends - 1;
      }
    };
    copy(16);
    while (ends != 0) copy(4);  // NOLINT(bugprone-infinite-loop): copy() clears bits
  }

  // For a number that is longer than a word. False if it needs over 32 bits.
  static bool convert_long(const char* end, std::uint32_t& value) {
    std::uint64_t whole = 0;
    std::uint64_t weight = 1;
    for (const char* digit = end - 1; *digit >= '0' && *digit <= '9'; --digit, weight *= 10) {
      if (end - digit > 10) return false;
      whole += weight * static_cast<std::uint64_t>(*digit - '0');
    }
    value = static_cast<std::uint32_t>(whole);
    return whole >> 32 == 0;
  }

  std::uint64_t previous_digits_ = 0;
  std::uint64_t comma_is_due_ = 0;
};

}  // namespace heapsnap

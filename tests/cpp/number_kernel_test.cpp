#include "formats/json/number_kernel.hpp"

#include <random>
#include <string>
#include <vector>

#include <gtest/gtest.h>

namespace heapsnap {
namespace {

struct KernelOutcome {
  bool on_fast_path = false;
  std::optional<NumberSyntaxError> error;
  std::vector<std::int64_t> numbers;
};

KernelOutcome run_kernel(const NumberKernel& kernel, const std::string& text) {
  const std::string padded =
      std::string(kKernelPadding, ' ') + text + std::string(kKernelPadding, ' ');
  const std::string_view view = std::string_view(padded).substr(kKernelPadding, text.size());
  const std::size_t count = kernel.count_commas(view);
  std::vector<std::uint32_t> values(count + kKernelPadding);
  std::vector<WideNumber> wide;
  KernelOutcome outcome{
      kernel.parse(view, values.data()), parse_numbers(kernel, view, values.data(), wide), {}};
  if (outcome.error) return outcome;
  outcome.numbers.assign(values.data(), values.data() + count);
  for (const WideNumber& number : wide) outcome.numbers[number.position] = number.value;
  return outcome;
}

std::string random_numbers(std::mt19937& random, std::size_t count,
                           std::vector<std::int64_t>& numbers) {
  const std::vector<std::string> spaces{"", "", "", "", "\n", " ", "\r\n\t", std::string(70, ' ')};
  std::string text;
  while (numbers.size() < count) {
    const auto bits = random();
    numbers.push_back(static_cast<std::int64_t>(bits >> random() % 32));
    text += spaces[random() % spaces.size()] + std::to_string(numbers.back());
    text += spaces[random() % spaces.size()] + ",";
  }
  return text;
}

TEST(NumberKernels, IncludeTheProcessorsOwn) {
#ifdef __aarch64__
  EXPECT_EQ(number_kernels().front().name, "neon");
#elif defined(__x86_64__)
  EXPECT_EQ(number_kernels().front().name, __builtin_cpu_supports("avx2") ? "avx2" : "portable");
#endif
  EXPECT_EQ(number_kernels().back().name, "portable");
}

TEST(NumberKernels, ReadRandomNumbersAtEveryAlignment) {
  for (unsigned seed = 0; seed < 3000; ++seed) {
    std::mt19937 random(seed);
    std::vector<std::int64_t> numbers;
    const std::string text =
        std::string(seed % 64, ' ') +
        random_numbers(random, 1 + seed % (seed % 20 == 0 ? 900 : 30), numbers);
    for (const NumberKernel& kernel : number_kernels()) {
      const KernelOutcome outcome = run_kernel(kernel, text);
      ASSERT_TRUE(outcome.on_fast_path) << kernel.name << " seed " << seed;
      ASSERT_EQ(outcome.numbers, numbers) << kernel.name << " seed " << seed;
    }
  }
}

TEST(NumberKernels, ReadExtremeNumbersAcrossBlocksAndBatches) {
  for (const std::int64_t number : {0LL, 99999999LL, 100000000LL, 4294967295LL, 4294967296LL,
                                    140000000000000LL, 9223372036854775807LL, -2LL}) {
    for (const std::size_t boundary : {64U, 2048U}) {
      for (std::size_t lead = boundary - 40; lead < boundary + 40; ++lead) {
        const std::string text = std::string(lead, ' ') + std::to_string(number) + ",7,";
        for (const NumberKernel& kernel : number_kernels()) {
          ASSERT_EQ(run_kernel(kernel, text).numbers, (std::vector<std::int64_t>{number, 7}))
              << kernel.name << " after " << lead;
        }
      }
    }
  }
}

TEST(NumberKernels, ReadTheDensestText) {
  std::string text;
  for (int i = 0; i < 5000; ++i) text += "3,";
  for (const NumberKernel& kernel : number_kernels()) {
    EXPECT_EQ(run_kernel(kernel, text).numbers, std::vector<std::int64_t>(5000, 3)) << kernel.name;
  }
}

TEST(NumberKernels, NameTheFirstBadByte) {
  const std::vector<std::pair<std::string, std::size_t>> faults{
      {"1,,2,", 2}, {"1 2,", 2}, {",", 0},       {"1.5,", 1},    {"1e3,", 1},
      {"1,x,", 2},  {"-,", 0},   {"1, \n ,", 5}, {"1,\x80,", 2}, {"99999999999999999999,", 0}};
  for (const auto& [text, offset] : faults) {
    for (std::size_t lead = 0; lead < 130; ++lead) {
      for (const NumberKernel& kernel : number_kernels()) {
        const KernelOutcome outcome = run_kernel(kernel, std::string(lead, ' ') + text);
        ASSERT_TRUE(outcome.error) << kernel.name << " took " << text << " after " << lead;
        EXPECT_EQ(outcome.error->offset, lead + offset);
      }
    }
  }
}

TEST(NumberKernels, AgreeOnDamagedText) {
  for (unsigned seed = 0; seed < 3000; ++seed) {
    std::mt19937 random(seed);
    std::vector<std::int64_t> numbers;
    std::string text = random_numbers(random, 25, numbers);
    const std::size_t position = random() % (text.size() - 1);
    text[position] = seed % 2 == 0 ? static_cast<char>(random()) : " ,1-"[random() % 4];
    const KernelOutcome expected = run_kernel(number_kernels().back(), text);
    for (const NumberKernel& kernel : number_kernels()) {
      const KernelOutcome outcome = run_kernel(kernel, text);
      ASSERT_EQ(outcome.error, expected.error) << kernel.name << " seed " << seed;
      ASSERT_EQ(outcome.numbers, expected.numbers) << kernel.name << " seed " << seed;
    }
  }
}

}  // namespace
}  // namespace heapsnap

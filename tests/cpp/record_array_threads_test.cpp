#include <random>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "formats/json/record_array.hpp"

namespace heapsnap {
namespace {

class CollectingSink : public RecordSink {
 public:
  static constexpr std::size_t kWidth = 3;

  void resize(std::size_t record_count) override {
    numbers.resize(record_count * kWidth);
    offsets.resize(record_count * kWidth);
  }
  void write(const RecordChunk& chunk) override {
    for (std::size_t i = 0; i < chunk.values.size(); ++i) {
      numbers[chunk.first_record * kWidth + i] = chunk.value(i);
      offsets[chunk.first_record * kWidth + i] = chunk.offset_of(i);
    }
  }

  std::vector<std::int64_t> numbers;
  std::vector<std::uint64_t> offsets;
};

// Returns what is left after the array.
std::string read_array(const std::string& text, CollectingSink& sink, std::size_t chunk_bytes,
                       unsigned threads, const NumberKernel& kernel = number_kernels().front()) {
  const Options options{threads};
  Task task(options);
  ByteReader reader(memory_source(text), "test", task);
  read_records(reader,
               {.width = CollectingSink::kWidth,
                .most_records = 1000,
                .chunk_bytes = chunk_bytes,
                .kernel = &kernel},
               sink);
  return std::string(reader.peek(text.size()));
}

TEST(RecordArrays, ReadAlikeWhereverTheChunksEnd) {
  std::mt19937_64 random(1);
  CollectingSink expected;
  std::string text = " [";
  for (int i = 0; i < 90; ++i) {
    const auto bits = random();
    expected.numbers.push_back(static_cast<std::int64_t>(bits >> (24 + random() % 40)));
    expected.offsets.push_back(text.size());
    text += std::to_string(expected.numbers.back()) + (i == 89 ? "\n]" : i % 3 == 2 ? "\n, " : ",");
  }
  for (const NumberKernel& kernel : number_kernels()) {
    for (std::size_t chunk_bytes = 1; chunk_bytes <= text.size(); ++chunk_bytes) {
      CollectingSink sink;
      ASSERT_EQ(read_array(text + ",[1]", sink, chunk_bytes, 1 + chunk_bytes % 3, kernel), ",[1]");
      ASSERT_EQ(sink.numbers, expected.numbers) << kernel.name << " by " << chunk_bytes;
      ASSERT_EQ(sink.offsets, expected.offsets) << kernel.name << " by " << chunk_bytes;
    }
  }
}

TEST(RecordArrays, FindOffsetsInLongChunks) {
  std::string text = "[";
  for (int i = 0; i < 2400; ++i) text += i == 2399 ? "123]" : "123,";
  CollectingSink sink;
  read_array(text, sink, 1 << 16, 1);
  ASSERT_EQ(sink.offsets.size(), 2400U);
  for (std::size_t i = 0; i < sink.offsets.size(); ++i) ASSERT_EQ(sink.offsets[i], 1 + 4 * i);
}

TEST(RecordArrays, ReportTheEarliestFaultAtAnyThreadCount) {
  std::string text = "[";
  for (int i = 0; i < 2000; ++i) text += i >= 700 && i % 10 == 0 ? "x," : "1,";
  for (const unsigned threads : {1U, 2U, 8U}) {
    CollectingSink sink;
    try {
      read_array(text, sink, 32, threads);
      ADD_FAILURE() << "the array was read";
    } catch (const InputError& error) {
      EXPECT_EQ(error.offset(), 1 + 2 * 700U);
    }
  }
}

TEST(RecordArrays, RefuseMoreRecordsThanTheLimit) {
  std::string text = "[";
  for (int i = 0; i < 1001; ++i) text += i == 1000 ? "1,2,3]" : "1,2,3,";
  CollectingSink sink;
  try {
    read_array(text, sink, 100, 2);
    ADD_FAILURE() << "the array was read";
  } catch (const InputError& error) {
    EXPECT_EQ(error.kind(), InputError::Kind::limit);
  }
}

}  // namespace
}  // namespace heapsnap

#include "formats/v8/v8_sections.hpp"

#include <utility>

#include "base/limits.hpp"

namespace heapsnap {

void read_each_record(ByteReader& reader, const FieldList& fields,
                      std::function<void(const RecordChunk&, std::size_t)> read) {
  class Sink : public RecordSink {
   public:
    explicit Sink(decltype(read) read) : read_(std::move(read)) {}
    void resize(std::size_t /*record_count*/) override {}
    void write(const RecordChunk& chunk) override {
      const std::size_t width = chunk.values.size() / chunk.record_count;
      for (std::size_t start = 0; start < chunk.values.size(); start += width) read_(chunk, start);
    }

   private:
    decltype(read) read_;
  };
  Sink sink(std::move(read));
  read_records(reader, {.width = fields.width(), .most_records = kMaxNodes, .in_order = true},
               sink);
}

}  // namespace heapsnap

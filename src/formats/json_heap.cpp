#include "formats/json_heap.hpp"

#include <optional>
#include <string>
#include <utility>

#include "formats/foreign_files.hpp"
#include "formats/jsc/jsc_reader.hpp"
#include "formats/json/json_scanner.hpp"
#include "formats/salvage.hpp"
#include "formats/stored_section.hpp"
#include "formats/v8/v8_reader.hpp"
#include "io/decompress.hpp"

namespace heapsnap {
namespace {

// V8 writes its header first, and then nothing needs storing. It comes later once a tool has
// sorted the keys, and never in JavaScriptCore's format, which shares the names of two sections.
class JsonHeapReader {
 public:
  explicit JsonHeapReader(ByteReader& reader) : reader_(reader) {}

  Graph read() && {
    std::optional<InputError> damage;
    try {
      json::read_object(reader_, [&](const std::string& key) { read_section(key); });
      if ((v8_ || is_jsc_heap(stored_)) && !json::at_end(reader_)) {
        reader_.fail(InputError::Kind::malformed, "there is text after the snapshot");
      }
    } catch (const InputError& error) {
      if (error.kind() == InputError::Kind::malformed) check_compression(reader_);
      if (!is_salvageable(error, reader_)) throw;
      damage = error;
    }
    if (v8_) return std::move(*v8_).finish(std::move(damage));
    if (is_jsc_heap(stored_)) return read_jsc_heap(stored_, reader_, std::move(damage));
    if (damage && other_kind_.empty()) throw InputError(*damage);
    if (other_kind_.empty()) {
      check_compression(reader_);
      other_kind_ = "there is no \"snapshot\" section";
    }
    throw InputError(InputError::Kind::unrecognized, {reader_.file()},
                     "not a heap snapshot: " + other_kind_);
  }

 private:
  void read_section(const std::string& key) {
    reader_.set_section(key.substr(0, 80));
    if (v8_) {
      v8_->read_section(key, reader_);
    } else if (key == "snapshot") {
      v8_.emplace(reader_);
      read_stored_sections();
    } else if (V8Reader::knows(key) || is_jsc_key(key)) {
      if (stored_.contains(key)) {
        reader_.fail(InputError::Kind::malformed, "the section occurs twice");
      }
      json::peek(reader_);
      stored_.emplace(key, StoredSection{reader_.offset(), json::copy_value(reader_)});
    } else {
      if (other_kind_.empty()) other_kind_ = describe_json_with_key(key);
      json::skip_value(reader_);
    }
    reader_.set_section("");
  }

  void read_stored_sections() {
    while (!stored_.empty()) {
      const auto entry = stored_.extract(stored_.begin());
      if (!V8Reader::knows(entry.key())) continue;
      ByteReader reader = entry.mapped().open(entry.key(), reader_);
      v8_->read_section(entry.key(), reader);
    }
  }

  ByteReader& reader_;
  std::optional<V8Reader> v8_;
  StoredSections stored_;
  std::string other_kind_;
};

}  // namespace

Graph read_json_heap(ByteReader& reader) {
  require_json_object(reader);
  return JsonHeapReader(reader).read();
}

}  // namespace heapsnap

#include "formats/recording/htrace.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/little_endian.hpp"
#include "base/text.hpp"
#include "formats/recording/protobuf.hpp"

namespace heapsnap {
namespace {

constexpr std::string_view kHtraceMagic = "OHOSPROF";

// The header's hash and count of segments are often wrong in real files, so neither is checked.
class HtraceReader : public MessageSource {
 public:
  explicit HtraceReader(ByteReader& reader) : reader_(reader) {}

  std::optional<ProtocolMessage> next() override {
    while (!has_ended_ && read_record()) {
      try {
        if (std::optional<ProtocolMessage> message = message_in_record()) return message;
      } catch (const InputError&) {
        // The file may have been given its size beforehand, so that zeros fill out a last record.
        if (part_end_ || !record_.ends_with('\0')) throw;
        part_end_ = reader_.offset();
      }
    }
    has_ended_ = true;
    return std::nullopt;
  }

  Bookmark bookmark() const override { return {record_offset_, part_end_}; }

  void resume(const Bookmark& bookmark) override {
    reader_.discard(bookmark.offset - reader_.offset());
    part_end_ = bookmark.part_end;
  }

  // The plugin's request 1 takes a snapshot and 2 ends a timeline; 3 is about the CPU profile.
  bool ends_snapshot(const ProtocolMessage* message, char /*last*/) const override {
    return message != nullptr && message->reply_to && *message->reply_to != 3;
  }

  bool was_interrupted() const override { return was_interrupted_; }

  std::string describe_lack_of_heap() const override {
    return "this trace has no JavaScript heap data; " + describe_plugins() +
           (has_cpu_profile_ ? ", with a CPU profile that `heapsnap profile` reads" : "");
  }

  std::string describe_plugins() const {
    std::string names;
    for (const std::string& name : plugins_) names.append(names.empty() ? "" : ", ").append(name);
    return names.empty() ? "it has no records at all" : "its plugins are " + names;
  }

 private:
  static constexpr std::size_t kHeaderBytes = 1024;
  static constexpr std::size_t kMostPluginNames = 40;

  struct Record {
    std::string_view plugin;
    std::string_view data;
    std::uint64_t time_ns = 0;
  };

  void note_plugin(std::string_view name) {
    if (name.ends_with("_config")) name.remove_suffix(std::string_view("_config").size());
    name = name.substr(0, std::min<std::size_t>(name.find('\0'), 64));
    if (!name.empty() && plugins_.size() < kMostPluginNames) plugins_.insert(valid_utf8(name));
  }

  [[noreturn]] void fail_cut_off(std::uint64_t expected_end) {
    reader_.skip(reader_.peek(0).size());
    reader_.fail(InputError::Kind::truncated, "the trace is cut off here, at least " +
                                                  with_commas(expected_end - reader_.offset()) +
                                                  " bytes before its end");
  }

  // False at the end of the file.
  bool start_part() {
    if (!pass_zeros()) return false;
    reader_.set_section("header");
    const std::uint64_t start = reader_.offset();
    const std::string_view header = reader_.peek(kHeaderBytes);
    if (!kHtraceMagic.starts_with(header.substr(0, kHtraceMagic.size()))) {
      reader_.fail(InputError::Kind::malformed, "expected another part of the trace");
    }
    if (header.size() < kHeaderBytes) fail_cut_off(start + kHeaderBytes);
    const auto length = little_endian<std::uint64_t>(header, 8);
    const auto data_type = little_endian<std::uint32_t>(header, 56);
    if (length < kHeaderBytes || length >> 62 != 0) {
      reader_.fail(InputError::Kind::malformed,
                   "a part cannot be " + std::to_string(length) + " bytes long");
    }
    if (data_type != 0) note_plugin(data_type == 1 ? "hiperf" : header.substr(108, 128));
    reader_.skip(kHeaderBytes);
    reader_.set_section("records");
    part_end_ = start + length;
    if (data_type != 0) {
      if (reader_.discard(length - kHeaderBytes) < length - kHeaderBytes) fail_cut_off(*part_end_);
    } else if (length == kHeaderBytes) {
      // The length is filled in as the recording ends, so records may follow all the same.
      part_end_.reset();
    }
    return true;
  }

  // False at the end of the file.
  bool pass_zeros() {
    for (std::string_view ahead = reader_.peek(); !ahead.empty(); ahead = reader_.peek()) {
      if (ahead[0] != '\0') return true;
      reader_.skip(std::min(ahead.size(), ahead.find_first_not_of('\0')));
    }
    return false;
  }

  // Fills record_. False at the end of the file.
  bool read_record() {
    while (true) {
      while (part_end_ == reader_.offset()) {
        if (!start_part()) return false;
      }
      record_offset_ = reader_.offset();
      if (part_end_) {
        read_record_of_finished_part();
        return true;
      }
      if (read_record_of_unfinished_part()) return true;
      part_end_ = reader_.offset();
    }
  }

  void read_record_of_finished_part() {
    const std::string_view ahead = reader_.peek(4);
    if (ahead.size() < 4) fail_cut_off(std::max(*part_end_, record_offset_ + 4));
    const auto length = little_endian<std::uint32_t>(ahead);
    if (record_offset_ + 4 + length > *part_end_) {
      reader_.fail(InputError::Kind::malformed,
                   "a record of " + with_commas(length) + " bytes runs past the end of its part");
    }
    if (!read_record_body(length)) fail_cut_off(*part_end_);
  }

  // Such a part ends with the file, with zeros, with another part, or within a record.
  bool read_record_of_unfinished_part() {
    const std::string_view ahead = reader_.peek(kHtraceMagic.size());
    if (ahead.empty() || ahead.starts_with(kHtraceMagic)) return false;
    was_interrupted_ = true;
    if (ahead.size() < 4) {
      reader_.skip(ahead.size());
      return false;
    }
    const auto length = little_endian<std::uint32_t>(ahead);
    return length != 0 && read_record_body(length);
  }

  // Grows with the bytes that are there, not with the length that the file claims.
  bool read_record_body(std::uint32_t length) {
    reader_.skip(4);
    record_.clear();
    while (record_.size() < length) {
      const std::string_view piece = reader_.peek().substr(0, length - record_.size());
      if (piece.empty()) return false;
      record_ += piece;
      reader_.skip(piece.size());
    }
    return true;
  }

  protobuf::Field take_field(std::string_view& message) const {
    if (const std::optional<protobuf::Field> field = protobuf::take_field(message)) return *field;
    reader_.fail_at(record_offset_, InputError::Kind::malformed, "a record is not valid protobuf");
  }

  Record parse_record() const {
    Record record;
    for (std::string_view rest = record_; !rest.empty();) {
      const protobuf::Field field = take_field(rest);
      if (field.number == 1) record.plugin = field.bytes;
      if (field.number == 3) record.data = field.bytes;
      if (field.number == 5) record.time_ns += field.value * 1'000'000'000;
      if (field.number == 6) record.time_ns += field.value;
    }
    return record;
  }

  std::string_view message_text(std::string_view result) const {
    std::string_view text;
    while (!result.empty()) {
      const protobuf::Field field = take_field(result);
      if (field.number == 1) text = field.bytes;
    }
    return text;
  }

  std::optional<ProtocolMessage> message_in_record() {
    const Record record = parse_record();
    note_plugin(record.plugin);
    if (record.plugin != "arkts-plugin" && record.plugin != "js-memory") return std::nullopt;
    const std::string_view text = message_text(record.data);
    if (text.empty()) return std::nullopt;
    ProtocolMessage message = parse_message(text);
    if (record.time_ns != 0) message.time_ns = record.time_ns;
    has_cpu_profile_ = has_cpu_profile_ || message.cpu_profile;
    return message;
  }

  ProtocolMessage parse_message(std::string_view text) const {
    const auto start = static_cast<std::uint64_t>(text.data() - record_.data());
    ByteReader reader(memory_source(text), reader_.file(), reader_.task(),
                      record_offset_ + 4 + start);
    reader.set_section("records");
    ProtocolMessage message;
    try {
      read_protocol_message(reader, message);
    } catch (const InputError& error) {
      // SmartPerf's splitter leaves the very end of this one message broken.
      if (message.cpu_profile) return message;
      if (error.kind() != InputError::Kind::truncated) throw;
      reader_.fail_at(record_offset_, InputError::Kind::malformed, "a record's message has no end");
    }
    return message;
  }

  ByteReader& reader_;
  std::optional<std::uint64_t> part_end_ = reader_.offset();  // unknown if it was interrupted
  std::string record_;
  std::uint64_t record_offset_ = 0;
  std::set<std::string> plugins_;
  bool has_ended_ = false;
  bool was_interrupted_ = false;
  bool has_cpu_profile_ = false;
};

}  // namespace

bool is_htrace(ByteReader& reader) {
  const std::string_view start = reader.peek(kHtraceMagic.size()).substr(0, kHtraceMagic.size());
  return start.size() >= 4 && kHtraceMagic.starts_with(start);
}

std::unique_ptr<MessageSource> htrace_messages(ByteReader& reader) {
  return std::make_unique<HtraceReader>(reader);
}

std::string read_htrace_cpu_profile(ByteReader& reader) {
  HtraceReader trace(reader);
  std::optional<std::string> profile;
  while (std::optional<ProtocolMessage> message = trace.next()) {
    if (message->cpu_profile) profile = std::move(message->cpu_profile);
  }
  if (profile) return std::move(*profile);
  throw InputError(InputError::Kind::unrecognized, {reader.file()},
                   "this trace has no JavaScript CPU profile; " + trace.describe_plugins());
}

}  // namespace heapsnap

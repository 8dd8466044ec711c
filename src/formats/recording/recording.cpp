#include "formats/recording/recording.hpp"

#include <utility>
#include <variant>

#include "base/text.hpp"
#include "formats/json_heap.hpp"
#include "formats/recording/htrace.hpp"
#include "formats/recording/protocol_log.hpp"
#include "formats/recording/webkit_timeline.hpp"
#include "formats/salvage.hpp"
#include "io/decompress.hpp"

namespace heapsnap {
namespace {

// Within a snapshot's strings the quotes would be escaped, so this can only be its start.
bool starts_snapshot(std::string_view chunk) { return chunk.starts_with(R"({"snapshot":)"); }

// The surrogate that three bytes of exact text stand for, or 0.
char32_t surrogate_in(std::string_view bytes) {
  if (bytes.size() != 3 || bytes[0] != '\xed' || (bytes[1] & 0xE0) != 0xA0) return 0;
  return static_cast<char32_t>(0xD000 | (bytes[1] & 0x3F) << 6 | (bytes[2] & 0x3F));
}

using Attempt = std::variant<std::monostate, Graph, InputError>;

Attempt attempt_to_read(Recording& recording) {
  try {
    return recording.read_graph();
  } catch (const InputError& error) {
    return error;
  }
}

}  // namespace

std::string recorded_name(const std::string& file, std::size_t number) {
  return file + "#" + std::to_string(number);
}

class Recording::Text : public Source {
 public:
  explicit Text(Recording& recording) : recording_(recording) {}
  std::size_t read(std::span<char> buffer) override { return recording_.read_text(buffer); }

 private:
  Recording& recording_;
};

std::unique_ptr<Recording> Recording::open(ByteReader& file) {
  if (is_htrace(file)) return std::make_unique<Recording>(file, htrace_messages(file));
  if (is_webkit_timeline(file))
    return std::make_unique<Recording>(file, webkit_timeline_messages(file));
  if (is_protocol_log(file)) return std::make_unique<Recording>(file, protocol_log_messages(file));
  return nullptr;
}

Recording::Recording(ByteReader& file, std::unique_ptr<MessageSource> messages)
    : file_(file), messages_(std::move(messages)) {}

std::optional<ProtocolMessage> Recording::next_message() {
  if (put_back_) return std::exchange(put_back_, std::nullopt);
  try {
    if (!damage_) return messages_->next();
  } catch (const InputError& error) {
    if (error.kind() == InputError::Kind::malformed) check_compression(file_);
    damage_ = error;
  }
  return std::nullopt;
}

bool Recording::next() {
  finish_snapshot();
  while (std::optional<ProtocolMessage> message = next_message()) {
    if (!message->chunk || message->chunk->find_first_not_of(" \t\r\n") == std::string::npos) {
      continue;
    }
    current_ = {.number = count_++, .start = messages_->bookmark(), .start_ns = message->time_ns};
    is_open_ = true;
    half_pair_.clear();
    take_chunk(*message);
    return true;
  }
  return false;
}

void Recording::resume(const RecordedSnapshot& snapshot) {
  messages_->resume(snapshot.start);
  count_ = snapshot.number;
  if (!next() || current_.start.offset != snapshot.start.offset) {
    file_.fail(InputError::Kind::unreadable, kFileHasChanged);
  }
}

void Recording::take_chunk(ProtocolMessage& message) {
  chunk_ = std::move(*message.chunk);
  chunk_position_ = 0;
  // JavaScript cuts text between UTF-16 code units, and so within a pair of surrogates.
  const char32_t low = surrogate_in(std::string_view(chunk_).substr(0, 3));
  if (!half_pair_.empty() && is_low_surrogate(low)) {
    const char32_t high = surrogate_in(std::exchange(half_pair_, ""));
    append_code_point(half_pair_, join_surrogates(high, low));
    chunk_.erase(0, 3);
  }
  chunk_.insert(0, std::exchange(half_pair_, ""));
  if (chunk_.size() >= 3 && is_high_surrogate(surrogate_in(chunk_.substr(chunk_.size() - 3)))) {
    half_pair_ = chunk_.substr(chunk_.size() - 3);
    chunk_.resize(chunk_.size() - 3);
  }
  const std::size_t last = chunk_.find_last_not_of(" \t\r\n");
  if (last != std::string::npos) last_visible_ = chunk_[last];
  current_.end_ns = message.time_ns;
  if (message.chunk_is_whole) {
    current_.is_finished = true;
    is_open_ = false;
  }
}

bool Recording::next_chunk() {
  while (is_open_) {
    std::optional<ProtocolMessage> message = next_message();
    const bool is_chunk = message && message->chunk;
    if (is_chunk && !starts_snapshot(*message->chunk)) {
      take_chunk(*message);
      return true;
    }
    if (message && !is_chunk) {
      if (!messages_->ends_snapshot(&*message, last_visible_)) continue;
      current_.is_finished = true;
      current_.end_ns = message->time_ns;
    } else {
      put_back_ = std::move(message);
      current_.is_finished = messages_->ends_snapshot(nullptr, last_visible_);
      if (!current_.is_finished) ++unfinished_count_;
    }
    is_open_ = false;
  }
  return false;
}

std::size_t Recording::read_text(std::span<char> buffer) {
  while (chunk_position_ == chunk_.size()) {
    if (!next_chunk()) return 0;
  }
  const std::size_t count = chunk_.copy(buffer.data(), buffer.size(), chunk_position_);
  chunk_position_ += count;
  return count;
}

Graph Recording::read_graph() {
  ByteReader text(std::make_unique<Text>(*this), recorded_name(file(), current_.number),
                  file_.task());
  return read_json_heap(text);
}

const RecordedSnapshot& Recording::finish_snapshot() {
  while (is_open_) next_chunk();
  return current_;
}

std::vector<std::string> Recording::finish() const {
  if (damage_) {
    if (!is_salvageable(*damage_, file_) || count_ == 0) throw InputError(*damage_);
    if (!file_.task().options().salvage) {
      throw with_remark(*damage_, "; --salvage gives what comes before");
    }
  }
  if (count_ == 0) {
    const bool is_cut = messages_->was_interrupted();
    throw InputError(
        is_cut ? InputError::Kind::truncated : InputError::Kind::unrecognized, {file()},
        messages_->describe_lack_of_heap() + (is_cut ? "; the recording was interrupted" : ""));
  }
  std::vector<std::string> warnings;
  if (messages_->was_interrupted()) {
    warnings.emplace_back(
        "the recording was interrupted, and only what came before is in the file");
  }
  if (unfinished_count_ != 0) {
    warnings.push_back(with_commas(unfinished_count_) + " of the file's " + with_commas(count_) +
                       " snapshots never came to an end");
  }
  return warnings;
}

// A pipe can be read only once, so without a choice each snapshot is read in case it is the last.
std::pair<Graph, std::size_t> read_chosen_snapshot(Recording& recording, const Options& options) {
  Attempt chosen;
  RecordedSnapshot choice;
  while (recording.next()) {
    if (options.snapshot && *options.snapshot != recording.count() - 1) continue;
    Attempt attempt = attempt_to_read(recording);
    const RecordedSnapshot& snapshot = recording.finish_snapshot();
    const bool is_salvaged = options.salvage && std::holds_alternative<Graph>(attempt);
    if (snapshot.is_finished || is_salvaged || std::holds_alternative<std::monostate>(chosen)) {
      chosen = std::move(attempt);
      choice = snapshot;
    }
  }
  const std::vector<std::string> warnings = recording.finish();
  if (const auto* const error = std::get_if<InputError>(&chosen)) throw InputError(*error);
  if (std::holds_alternative<std::monostate>(chosen)) {
    fail_no_such_snapshot(recording.file(), *options.snapshot, recording.count());
  }
  Graph graph = std::get<Graph>(std::move(chosen));
  if (recording.damage()) mark_partial(graph, *recording.damage(), kRestIsLost);
  graph.warnings.insert(graph.warnings.end(), warnings.begin(), warnings.end());
  if (!options.snapshot && recording.count() > 1) {
    graph.warnings.push_back("the file has snapshots 0 to " +
                             std::to_string(recording.count() - 1) +
                             "; choose another than this one with --snapshot");
  }
  return {std::move(graph), choice.number};
}

void fail_no_such_snapshot(const std::string& file, std::size_t number, std::size_t count) {
  throw NotFoundError(
      file + ": there is no snapshot " + std::to_string(number) + "; it has " +
      (count == 1 ? "only snapshot 0" : "snapshots 0 to " + std::to_string(count - 1)));
}

}  // namespace heapsnap

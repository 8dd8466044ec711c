// A file of protocol messages, be it a trace or a log, as the snapshots that they carry.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/recording/protocol_message.hpp"
#include "heapsnap/graph.hpp"
#include "io/byte_reader.hpp"

namespace heapsnap {

struct RecordedSnapshot {
  std::size_t number = 0;  ///< from 0, as SmartPerf counts
  MessageSource::Bookmark start{};
  std::optional<std::uint64_t> start_ns{};
  std::optional<std::uint64_t> end_ns{};
  bool is_finished = false;
};

inline constexpr const char* kFileHasChanged =
    "the file has changed since its snapshots were listed";

/// The name of one of a file's snapshots.
std::string recorded_name(const std::string& file, std::size_t number);

/// Steps through the snapshots. Only one message is in memory at a time.
class Recording {
 public:
  /// Nothing unless `file`, which must outlive the result, is at a trace or a log.
  static std::unique_ptr<Recording> open(ByteReader& file);
  Recording(ByteReader& file, std::unique_ptr<MessageSource> messages);

  /// Moves to the next snapshot. False at the end.
  bool next();
  /// Moves to a snapshot that an earlier reading found, in place of the first next().
  void resume(const RecordedSnapshot& snapshot);
  /// Reads the current snapshot.
  Graph read_graph();
  /// Passes over what is left of the current snapshot, after which all is known about it.
  const RecordedSnapshot& finish_snapshot();

  /// Once next() has returned false: throws what is wrong with the file as a whole, unless the
  /// options ask to salvage, and returns the warnings.
  std::vector<std::string> finish() const;
  /// What made the file end early, if anything did.
  const std::optional<InputError>& damage() const { return damage_; }
  /// How many snapshots were begun so far.
  std::size_t count() const { return count_; }
  const std::string& file() const { return file_.file(); }

 private:
  class Text;

  std::optional<ProtocolMessage> next_message();
  bool next_chunk();
  void take_chunk(ProtocolMessage& message);
  std::size_t read_text(std::span<char> buffer);

  ByteReader& file_;
  std::unique_ptr<MessageSource> messages_;
  std::optional<ProtocolMessage> put_back_;
  std::optional<InputError> damage_;
  std::size_t count_ = 0;
  std::size_t unfinished_count_ = 0;

  RecordedSnapshot current_;
  bool is_open_ = false;
  std::string chunk_;
  std::size_t chunk_position_ = 0;
  std::string half_pair_;
  char last_visible_ = 0;
};

/// The snapshot that the options ask for, and its number. Reads the file to its end.
std::pair<Graph, std::size_t> read_chosen_snapshot(Recording& recording, const Options& options);

/// The NotFoundError for a snapshot that a file with `count` of them does not have.
[[noreturn]] void fail_no_such_snapshot(const std::string& file, std::size_t number,
                                        std::size_t count);

}  // namespace heapsnap

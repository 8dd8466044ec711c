#include "api/outputs.hpp"

#include <optional>
#include <system_error>

#include "api/index_file.hpp"
#include "base/limits.hpp"
#include "formats/json/json_lookahead.hpp"
#include "formats/json/json_scanner.hpp"
#include "formats/recording/htrace.hpp"
#include "formats/recording/protocol_log.hpp"
#include "formats/v8/v8_writer.hpp"
#include "io/decompress.hpp"

namespace heapsnap {
namespace {

bool is_list_of_numbers(std::string_view start) {
  return start.find_first_not_of("0123456789.,;[] \t\r\n") == std::string_view::npos &&
         start.find_first_of(",\n") < start.find_last_of("0123456789");
}

std::optional<OutputKind> kind_of_json(ByteReader& reader) {
  json::accept(reader, '[');
  // A snapshot, profile or trace has at least one of these, at its top or in its first event.
  const std::string key = json::seek_key(reader, {"snapshot", "nodes", "edges", "traceEvents", "ph",
                                                  "head", "samples", "stackFrames", "recording"});
  if (key.empty()) return std::nullopt;
  const bool is_redacted =
      key == "snapshot" &&
      json::copy_value(reader, kMaxHeaderBytes).find(kRedactedMark) != std::string::npos;
  return is_redacted ? OutputKind::redacted_copy : OutputKind::other;
}

// Goes by the content, as loading does. Nothing if the file is no recording.
std::optional<OutputKind> kind_of_recording(const std::filesystem::path& path) try {
  const Options options;
  Task task(options);
  ByteReader reader = decompressed(file_reader(path, task));
  if (is_index(reader)) return OutputKind::index;
  if (is_htrace(reader) || is_protocol_log(reader)) return OutputKind::other;
  if (json::at_end(reader)) return std::nullopt;
  return is_list_of_numbers(reader.peek(256)) ? OutputKind::other : kind_of_json(reader);
} catch (const InputError&) {
  return OutputKind::other;  // It may be a damaged one, which can still be salvaged.
}

}  // namespace

void check_output(const std::filesystem::path& output,
                  std::span<const std::filesystem::path> inputs, bool force, OutputKind kind) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(output, ignored)) return;
  for (const std::filesystem::path& input : inputs) {
    if (std::filesystem::equivalent(output, input, ignored)) {
      throw UsageError(path_text(output) + " is an input; choose another output file");
    }
  }
  if (force) return;
  // A capture is known by the record beside it.
  const std::filesystem::path record = std::filesystem::path(output).concat(".json");
  if (kind == OutputKind::capture && std::filesystem::is_regular_file(record, ignored)) return;
  const std::optional<OutputKind> found = kind_of_recording(output);
  if (found && (found != kind || kind == OutputKind::other)) {
    throw UsageError(path_text(output) +
                     " holds a recording; choose another output file, or replace it with --force "
                     "(force=True in Python)");
  }
}

}  // namespace heapsnap

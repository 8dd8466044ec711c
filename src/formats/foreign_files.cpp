#include "formats/foreign_files.hpp"

#include <array>
#include <utility>

#include "base/text.hpp"
#include "formats/json/json_scanner.hpp"

namespace heapsnap {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kRawheapAdvice =
    " an Ark .rawheap dump. Convert it with the OpenHarmony SDK's tool: "
    "rawheap_translator FILE.rawheap FILE.heapsnapshot";

// Its first eight bytes are a version such as "2.0.0", padded with zeros.
bool has_rawheap_version(std::string_view start) {
  return start.size() >= 8 && is_digit(start[0]) && start[1] == '.' && is_digit(start[2]) &&
         start[3] == '.' && is_digit(start[4]) && start[5] == '\0';
}

std::string describe_start(std::string_view start) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kMagicNumbers{{
      {"\xfd\x37zXZ\0"sv, "it is compressed with xz; unpack it first, or pipe it from xzcat"},
      {"BZh", "it is compressed with bzip2; unpack it first, or pipe it from bzcat"},
      {"\x04\x22\x4d\x18", "it is compressed with LZ4; unpack it first, or pipe it from lz4cat"},
      {"7z\xbc\xaf", "it is a 7-Zip archive; unpack it first"},
      {"JAVA PROFILE", "it is a Java heap dump"},
      {"# tracer:", "it is an ftrace text trace, which holds no JavaScript heap data"},
      {"version https://git-lfs", "it is a Git LFS pointer; run git lfs pull"},
  }};
  for (const auto& [magic, description] : kMagicNumbers) {
    if (start.starts_with(magic)) return std::string(description);
  }
  if (has_rawheap_version(start)) return "it is" + std::string(kRawheapAdvice);
  if (start.starts_with("\0\0\0\0\0\0\0\0"sv)) return "it looks like" + std::string(kRawheapAdvice);
  if (start.size() > 262 && start.substr(257, 5) == "ustar") {
    return "it is a tar archive; unpack it first";
  }
  if (start.find("TASK-PID") != std::string_view::npos) return describe_start("# tracer:");
  if (start.starts_with('[')) {
    return "it is a JSON array; if it holds trace events, `heapsnap profile` reads it";
  }
  return "it does not start with '{'";
}

}  // namespace

void require_json_object(ByteReader& reader) {
  constexpr std::string_view kWhy =
      "; a process that runs out of memory while it writes a snapshot often leaves such a file";
  if (json::at_end(reader)) {
    reader.fail(InputError::Kind::empty, "the file is empty" + std::string(kWhy));
  }
  if (json::peek(reader) == '{') return;
  const std::string_view start = reader.peek(4096).substr(0, 4096);
  if (start.find_first_not_of('\0') == std::string_view::npos) {
    reader.fail(InputError::Kind::empty, "the file starts with only zeros" + std::string(kWhy));
  }
  reader.fail(InputError::Kind::unrecognized, "not a heap snapshot: " + describe_start(start));
}

std::string describe_json_with_key(std::string_view key) {
  std::string kind;
  if (key == "traceEvents") kind = "a trace of events";
  if (key == "timeDeltas" || key == "startTime") kind = "a CPU profile";
  if (key == "head") return "it is a sampling profile, which `heapsnap timeline` reads";
  return kind.empty() ? kind : "it is " + kind + ", which `heapsnap profile` reads";
}

}  // namespace heapsnap

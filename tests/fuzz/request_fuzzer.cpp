// Fuzzes the commands that only read. The bytes choose a command, its arguments, and some edits to
// a snapshot. Every file that a request can name is a seed's copy, in a temporary folder.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include <fuzzer/FuzzedDataProvider.h>

#include "commands/command.hpp"
#include "heapsnap/error.hpp"
#include "heapsnap/workspace.hpp"
#include "io/text_file.hpp"

namespace {

namespace fs = std::filesystem;
using heapsnap::commands::Command;
using heapsnap::commands::Json;
using heapsnap::commands::Kind;
using heapsnap::commands::Parameter;

constexpr std::array kReadingCommands{"check",   "commands",  "contexts", "diff",  "find",
                                      "free",    "instances", "leaks",    "nodes", "owners",
                                      "print",   "profile",   "select",   "show",  "strings",
                                      "summary", "timeline",  "waste",    "why"};
constexpr std::array kWords{"@1",      "@3",        "@5",     "@7",    "@9",   "#0",
                            "#4",      "#9",        "*",      "",      "0",    "1MB",
                            "Session", "Session=0", "Object", "Array", "name", "@3.list"};

class Folder {
 public:
  explicit Folder(const fs::path& inputs) {
    std::string path = fs::temp_directory_path() / "heapsnap-fuzz-XXXXXX";
    if (mkdtemp(path.data()) == nullptr) std::abort();
    path_ = path;
    for (const char* seed : {"v8/seed-0", "v8/seed-2", "jsc/seed-0", "recording/seed-0",
                             "profile/seed-0", "profile/seed-1", "profile/seed-2"}) {
      files_.push_back(path_ / std::to_string(files_.size()));
      fs::copy_file(inputs / seed, files_.back());
    }
    snapshot_ = heapsnap::read_text_file(files_[0]);
    files_.insert(files_.end(), {path_, path_ / "missing", files_[3] + "#1"});
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  /// Changes digits of the first file, which mostly leaves it a snapshot, but an odd one.
  void edit(FuzzedDataProvider& bytes) const {
    std::string text = snapshot_;
    for (int edits = bytes.ConsumeIntegralInRange(0, 7); edits > 0; --edits) {
      const auto from = bytes.ConsumeIntegralInRange<std::size_t>(0, text.size());
      const std::size_t digit = text.find_first_of("0123456789", from);
      if (digit != std::string::npos) text[digit] = bytes.ConsumeIntegralInRange('0', '9');
    }
    std::ofstream(files_[0]) << text;
  }

  const std::string& pick(FuzzedDataProvider& bytes) const {
    if (!bytes.ConsumeBool()) return files_[0];
    return files_[bytes.ConsumeIntegralInRange<std::size_t>(0, files_.size() - 1)];
  }

 private:
  fs::path path_;
  std::vector<std::string> files_;
  std::string snapshot_;
};

const Folder* folder = nullptr;

Json value_for(const Parameter& parameter, FuzzedDataProvider& bytes) {
  if (parameter.kind == Kind::input) return folder->pick(bytes);
  switch (bytes.ConsumeIntegralInRange(0, 7)) {
    case 4: return bytes.ConsumeRandomLengthString(40);
    case 5: return bytes.ConsumeIntegral<std::uint64_t>();
    case 6: return bytes.ConsumeFloatingPoint<double>();
    case 7: {
      const Json any = Json::parse(bytes.ConsumeRandomLengthString(40), nullptr, false);
      return any.is_discarded() ? Json() : any;
    }
    default: break;
  }
  const auto small = bytes.ConsumeIntegral<std::uint8_t>();
  if (!parameter.choices.empty()) return parameter.choices[small % parameter.choices.size()];
  if (parameter.kind == Kind::flag) return true;
  return parameter.kind == Kind::text ? Json(kWords[small % kWords.size()]) : Json(small);
}

std::string request_for(const Command& command, FuzzedDataProvider& bytes) {
  Json request = {{"command", command.name}};
  for (const Parameter& parameter : command.parameters) {
    if (parameter.kind == Kind::output || parameter.name == "threads") continue;
    const std::size_t more = bytes.ConsumeIntegralInRange(0, 3) == 3 ? 1 : 0;
    const std::size_t count = std::min(parameter.least + more, parameter.most);
    Json values = Json::array();
    while (values.size() < count) values.push_back(value_for(parameter, bytes));
    while (parameter.most > values.size() && count != 0 && bytes.ConsumeBool()) {
      values.push_back(value_for(parameter, bytes));
    }
    if (count != 0) request[std::string(parameter.name)] = parameter.most > 1 ? values : values[0];
  }
  return request.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

// scripts/fuzz puts the seeds beside the program.
extern "C" int LLVMFuzzerInitialize(const int* /*argc*/, char*** argv) {
  static const Folder files(fs::path((*argv)[0]).parent_path() / "inputs");
  folder = &files;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider bytes(data, size);
  const std::string_view name = bytes.PickValueInArray(kReadingCommands);
  try {
    const std::string request = request_for(heapsnap::commands::command_named(name), bytes);
    folder->edit(bytes);
    const heapsnap::Reply reply = heapsnap::Workspace().run(request, {.threads = 1});
    const bool may_fail = name == "leaks" || name == "check";
    if (!Json::accept(reply.json) || (reply.exit_status != 0 && !may_fail)) std::abort();
    if (reply.text.find_first_of("\x1b\a\b\r") != std::string::npos) std::abort();
  } catch (const heapsnap::Error&) {  // NOLINT(bugprone-empty-catch): any other is a fault
  }
  return 0;
}

#include <algorithm>
#include <array>
#include <cstdint>
#include <ctime>
#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "commands/command.hpp"
#include "heapsnap/error.hpp"
#include "io/text_file.hpp"
#include "report/format.hpp"

namespace heapsnap::commands {
namespace {

struct CapturedFile {
  std::string path;
  std::uint64_t size = 0;
  Json record;
};

const Shape& shape_of(Tag<CapturedFile>) {
  static const Shape shape = Fields<CapturedFile>("CapturedFile")
                                 .key("path", &CapturedFile::path)
                                 .key("size", &CapturedFile::size)
                                 .key("record", &CapturedFile::record);
  return shape;
}

struct CaptureResult {
  std::vector<CapturedFile> files;
};

const Shape& shape_of(Tag<CaptureResult>) {
  static const Shape shape =
      Fields<CaptureResult>("CaptureResult").key("files", &CaptureResult::files);
  return shape;
}

// What the arguments ask for, which several of them can imply.
struct CaptureKind {
  explicit CaptureKind(const Arguments& given)
      : is_profile(given.flag("profile")),
        is_timeline(given.flag("timeline") ||
                    (!is_profile && (given.flag("stacks") || given.number("duration")))),
        is_series(given.count("count") || given.count("when_heap") || given.flag("workers") ||
                  given.flag("children")) {}

  bool is_profile;
  bool is_timeline;
  bool is_series;
};

void check_capture_arguments(const Arguments& given, const CaptureKind& kind) {
  const auto refuse_if = [](bool is_wrong, const char* message) {
    if (is_wrong) throw UsageError(message);
  };
  const auto how_many = [](std::initializer_list<bool> all) {
    return std::ranges::count(all, true);
  };
  const bool connects = given.text("connect").has_value();
  const bool has_duration = given.number("duration").has_value();
  const bool is_recording = kind.is_timeline || kind.is_profile;
  refuse_if(
      how_many({!given.texts("program").empty(), given.count("pid").has_value(), connects}) != 1,
      "name one target: a command after --, --pid or --connect");
  refuse_if(given.text("page") && !connects, "--page needs --connect");
  refuse_if(given.flag("save_sources") && (!connects || is_recording),
            "--save-sources is for snapshots of a page, with --connect");
  refuse_if(kind.is_series && !given.count("count") && is_recording,
            "--workers, --children and --when-heap take a series, not a timeline or a profile");
  refuse_if(how_many({kind.is_series, kind.is_timeline, kind.is_profile}) > 1,
            "choose one of --count, a timeline and --profile");
  refuse_if(given.number("interval") && !kind.is_series, "--interval needs --count");
  refuse_if(given.flag("until_exit") && (kind.is_series || kind.is_timeline),
            "--until-exit cannot end a series or a timeline");
  refuse_if(kind.is_timeline && !has_duration, "a timeline needs --duration");
  refuse_if(kind.is_profile && has_duration == given.flag("until_exit"),
            "--profile needs either --duration or --until-exit");
  refuse_if(given.count("sample_bytes") && !kind.is_profile, "--sample-bytes needs --profile");
  refuse_if(kind.is_profile && (given.flag("stacks") || given.flag("numeric_values")),
            "--profile takes neither --stacks nor --numeric-values");
}

std::string dated_capture_name() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  std::array<char, 32> name{};
  return {name.data(), std::strftime(name.data(), name.size(), "heap-%Y%m%d-%H%M%S", &local)};
}

std::filesystem::path capture_output(const Arguments& given, const CaptureKind& kind) {
  if (kind.is_series) return given.text("output").value_or(dated_capture_name());
  std::filesystem::path path = given.text("output").value_or("");
  if (std::error_code ignored; path.empty() || is_directory(path, ignored)) {
    path /= dated_capture_name() + (kind.is_timeline  ? ".heaptimeline"
                                    : kind.is_profile ? ".heapprofile"
                                                      : ".heapsnapshot");
  }
  if (given.flag("gzip") && path.extension() != ".gz") path += ".gz";
  return path;
}

Json plan_capture(const Call& call) {
  const Arguments& given = call.arguments;
  const CaptureKind kind(given);
  check_capture_arguments(given, kind);
  const std::filesystem::path output = capture_output(given, kind);
  call.check_output(output, OutputKind::capture);
  if (!kind.is_series) call.check_output(output.string() + ".json");

  Json plan = given.to_json();
  plan.erase("count");
  plan.erase("force");
  plan["series_length"] = kind.is_series ? Json(given.count("count").value_or(3)) : Json();
  plan["timeline"] = kind.is_timeline;
  plan["interval"] = given.number("interval").value_or(10);
  plan["sample_bytes"] = given.count("sample_bytes").value_or(32768);
  plan["timeout"] = given.number("timeout").value_or(120);
  plan["output"] = output.string();
  return plan;
}

std::string captured_file_line(const CapturedFile& file) {
  if (file.record.is_null()) return file.path;
  std::string figures = "file " + report::format_size(file.size);
  const auto add = [&](const std::string& name, const Json& holder, const char* key) {
    if (holder.contains(key) && holder[key].is_number())
      figures += ", " + name + " " + report::format_size(holder[key].get<double>());
  };
  add("JS heap", file.record, "js_heap_used");
  add("RSS", file.record.at("memory"), "rss");
  return file.path + "  (" + figures + ")";
}

CaptureResult run_capture(Call& call) {
  const PythonHost& python = call.python("capture", "");
  CaptureResult result;
  const auto on_file = [&](std::string_view finished) {
    const std::string path(finished);
    const std::string record = path + ".json";
    CapturedFile& file = result.files.emplace_back(CapturedFile{path, 0, {}});
    if (std::filesystem::is_regular_file(path) &&
        std::filesystem::exists(record)) {  // A pipe has none.
      file.size = std::filesystem::file_size(path);
      file.record = report::parse_json(read_text_file(record), record);
    }
    if (call.host.announce) call.host.announce(captured_file_line(file));
  };
  python.capture(plan_capture(call), on_file, call.host.warn);
  return result;
}

void print_capture(const CaptureResult& result, const Call& call, const Printer& out) {
  if (call.host.announce) return;
  for (const CapturedFile& file : result.files) out.line(captured_file_line(file));
}

Parameters capture_target_parameters() {
  return {
      positional(Kind::text, "program", "COMMAND", "a command to start, after --").times(0),
      option(Kind::count, "pid", "PID", "a running process"),
      option(Kind::text, "connect", "ADDRESS", "an inspector: PORT, HOST:PORT or a ws:// URL"),
      option(Kind::text, "page", "TEXT",
             "with --connect: a page's id, or part of its URL or title"),
      flag("workers", "take each worker thread too, in a folder of its own").since(2),
      flag("children", "follow any command or pid to its Node processes, or a page to its frames")
          .since(2)};
}

Parameters capture_content_parameters() {
  return {
      option(Kind::count, "count", "N",
             "take a series of N snapshots, into a folder (default: 3 with --workers, --children "
             "or --when-heap)"),
      option(Kind::number, "interval", "SECONDS", "between two of them (default: 10)"),
      flag("numeric_values", "include the values of numbers"),
      flag("save_sources", "keep a page's scripts and source maps beside its snapshots").since(2),
      flag("timeline", "record an allocation timeline"),
      flag("stacks", "add allocating stacks to the timeline"),
      flag("profile", "record a sampling heap profile"),
      option(Kind::count, "sample_bytes", "N", "mean bytes between its samples (default: 32768)"),
      option(Kind::number, "duration", "SECONDS",
             "how long to record; alone, it means --timeline")};
}

Parameters capture_timing_parameters() {
  return {option(Kind::text, "wait_for", "JS", "begin when this expression is true in the target"),
          option(Kind::number, "delay", "SECONDS",
                 "wait first (default: 1 before a started command's snapshots)"),
          option(Kind::size, "when_heap", "SIZE", "begin a series when a heap passes this size")
              .since(2),
          flag("until_exit", "take the snapshot, or end the profile, as Node exits"),
          option(Kind::number, "timeout", "SECONDS",
                 "the silence after which the target counts as hung (default: 120)")};
}

}  // namespace

Command capture_command() {
  return define(
      "Take snapshots, a timeline or a sampling profile from Node or a Chromium page.\n\n"
      "The target is a command, --pid or --connect. This needs the Python package.\n\n"
      "  heapsnap capture -o app.heapsnapshot -- node app.js\n"
      "  heapsnap capture --pid 4242 --count 4 --interval 30 -o series\n"
      "  heapsnap capture --children --workers --count 4 -o series -- npm start\n"
      "  heapsnap capture --pid 4242 --when-heap 1.5GB -o series\n"
      "  heapsnap capture --connect 9222 --page checkout --timeline --stacks --duration 10\n"
      "  heapsnap capture --profile --until-exit -- node build.js",
      {capture_target_parameters(), capture_content_parameters(), capture_timing_parameters(),
       option(Kind::output, "output", "PATH", "the file, or a series' folder")
           .with_letter('o')
           .writing(OutputKind::capture),
       flag("gzip", "compress, as does a name that ends in .gz")},
      run_capture, print_capture);
}

}  // namespace heapsnap::commands

#include "commands/inputs.hpp"

#include <algorithm>
#include <memory>
#include <system_error>
#include <utility>

#include "api/loaded.hpp"
#include "commands/snapshot_cache.hpp"
#include "formats/profile/sampled_stacks.hpp"
#include "heapsnap/error.hpp"
#include "heapsnap/load.hpp"
#include "io/decompress.hpp"

namespace heapsnap::commands {
namespace {

constexpr const char* kStandardInput = "<stdin>";

class HostInput : public Source {
 public:
  explicit HostInput(const Host& host) : host_(host) {}
  std::size_t read(std::span<char> buffer) override { return host_.read_input(buffer); }

 private:
  const Host& host_;
};

}  // namespace

Parameter source_maps_parameter() {
  return option(Kind::input, "source_maps", "DIR",
                "undo minification by the source maps in this folder");
}

Parameters load_parameters(int source_maps_release) {
  return {flag("salvage", "read what is left of a damaged file"),
          option(Kind::count, "snapshot", "N",
                 "pick one snapshot from a trace or log, from 0; FILE#N does the same"),
          option(Kind::count, "threads", "N", "threads to use (default: one per core)"),
          source_maps_parameter().since(source_maps_release)};
}

Parameters file_parameters(int source_maps_release) {
  return {positional(Kind::input, "file", "FILE",
                     "a heap snapshot, allocation timeline, trace or index; - for standard input"),
          load_parameters(source_maps_release)};
}

InputName InputName::parse(const std::string& file) {
  const std::size_t sign = file.rfind('#');
  if (sign == 0 || sign == std::string::npos) return {file, {}};
  const std::optional<std::uint64_t> number = whole_number(file.substr(sign + 1));
  std::error_code ignored;
  if (!number || *number >= 1'000'000'000 ||
      exists(std::filesystem::symlink_status(file, ignored))) {
    return {file, {}};
  }
  return {file.substr(0, sign), static_cast<std::size_t>(*number)};
}

Inputs::Inputs(const Arguments& arguments, const Host& host)
    : arguments_(arguments), host_(host), options_(host.options) {
  constexpr std::uint64_t kMostThreads = 65535;
  const std::uint64_t threads = arguments.count("threads").value_or(options_.threads);
  if (threads > kMostThreads)
    throw UsageError("--threads can be at most " + std::to_string(kMostThreads));
  options_.threads = static_cast<unsigned>(threads);
  options_.salvage |= arguments.flag("salvage");
}

InputName Inputs::name_of(const std::string& file) const {
  InputName name = InputName::parse(file);
  if (!name.pick) name.pick = arguments_.count("snapshot");
  return name;
}

void Inputs::claim_standard_input() {
  if (!host_.read_input || std::exchange(has_read_input_, true)) {
    throw UsageError("standard input is closed, or has been read already");
  }
}

std::filesystem::path Inputs::path_of(const std::string& file) {
  if (host_.open_snapshot) throw UsageError("only the snapshots that are open can be read here");
  if (file == "-") claim_standard_input();
  return InputName{file, {}}.system_path();
}

ByteReader Inputs::open_stream(const std::string& path, Task& task) {
  if (path != "-") return file_reader(path, task);
  claim_standard_input();
  task.begin("reading");
  return {std::make_unique<HostInput>(host_), kStandardInput, task};
}

Snapshot Inputs::prepared(const InputName& name, const std::function<Snapshot()>& load) {
  const std::string manner =
      (name.pick ? std::to_string(*name.pick) : "") + (options_.salvage ? " salvaged" : "");
  const bool is_kept = host_.cache != nullptr && name.path != "-";
  Snapshot snapshot =
      is_kept ? host_.cache->get(name.path, manner, load).with_options(options_) : load();
  // Not kept, since the maps may change while the snapshot does not.
  if (const auto folder = arguments_.text("source_maps"))
    snapshot = snapshot.with_source_maps(*folder);
  for (const std::string& warning : snapshot.reader_warnings())
    warn(snapshot.name() + ": " + warning);
  return snapshot;
}

Snapshot Inputs::open(const std::string& file) {
  if (host_.open_snapshot) return host_.open_snapshot(file);
  const InputName name = name_of(file);
  Options options = options_;
  options.snapshot = name.pick;
  return prepared(name, [&] {
    if (name.path != "-") return heapsnap::load(name.path, options);
    Task task(options);
    return read_any_heap(open_stream(name.path, task));
  });
}

std::variant<Snapshot, CallTree> Inputs::open_allocations(const std::string& file) {
  const InputName name = name_of(file);
  std::error_code ignored;
  if (host_.open_snapshot ||
      (name.path != "-" && std::filesystem::is_regular_file(name.path, ignored))) {
    return open(file);
  }
  Options options = options_;
  options.snapshot = name.pick;
  Task task(options);
  ByteReader reader = decompressed(open_stream(name.path, task));
  if (is_heap_profile(reader)) {
    SampledStacks sampled = read_heap_profile(reader);
    return CallTree(std::move(sampled.frames), sampled.stacks);
  }
  return prepared(name, [&] { return read_any_heap(std::move(reader)); });
}

Series Inputs::series(const std::vector<std::string>& files) {
  Series series({}, options_);
  for (const std::string& file : files) {
    if (host_.open_snapshot) {
      series.add_loaded(host_.open_snapshot(file));
    } else if (const InputName name = name_of(file); name.path != "-") {
      series.add(name.path, name.pick);
    } else {
      claim_standard_input();
      std::string bytes;
      std::vector<char> buffer(std::size_t{1} << 18);
      while (const std::size_t count = host_.read_input(buffer)) bytes.append(buffer.data(), count);
      series.add_bytes(std::move(bytes), kStandardInput, name.pick);
    }
  }
  for (const std::string& warning : series.warnings()) warn(warning);
  return series;
}

Snapshot Inputs::load(const Series& series, std::size_t position) {
  if (host_.open_snapshot) return series.load(position);
  return prepared(InputName::parse(series.entries().at(position).name),
                  [&] { return series.load(position); });
}

void Inputs::warn(const std::string& warning) {
  std::unique_lock lock(warnings_mutex_);
  const bool is_new = warnings_.insert(warning).second;
  lock.unlock();
  if (is_new) host_.warn(warning);
}

void Inputs::warn_of_misleading_figures(const Snapshot& snapshot) {
  for (const std::string& warning : snapshot.warnings()) {
    if (std::ranges::count(snapshot.reader_warnings(), warning) == 0) warn(warning);
  }
}

}  // namespace heapsnap::commands

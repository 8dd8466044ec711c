#include <atomic>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>

#include "commands/command.hpp"
#include "commands/explorer/series_files.hpp"
#include "commands/explorer/site.hpp"
#include "commands/source_options.hpp"
#include "heapsnap/error.hpp"

namespace heapsnap::commands {
namespace {

// Has its own inputs, since a large series is read again after the command has returned.
class ExplorerSite final : public Site {
 public:
  explicit ExplorerSite(const Call& call)
      : arguments_(call.arguments),
        host_(relayed(call.host)),
        inputs_(arguments_, host_),
        series_(inputs_.series(explorer::series_files(arguments_.texts("files")))),
        session_(series_, [this](std::size_t number) { return inputs_.load(series_, number); },
                 {.sources = chosen_sources(arguments_)}) {
    stage_ = Stage::serving;
    session_.warm_up(session_.size() - 1);
  }

  std::string url(std::uint16_t port) const override {
    return "http://127.0.0.1:" + std::to_string(port) + "/?token=" + token_;
  }
  HttpResponse respond(const HttpRequest& request) const override {
    return explorer::respond(session_, token_, request);
  }
  void close() override { stage_ = Stage::closed; }

 private:
  enum class Stage : std::uint8_t { opening, serving, closed };

  // The caller hears of progress and warnings only while the files are first read.
  Host relayed(Host host) {
    host.warn = [this, warn = host.warn](std::string_view warning) {
      if (stage_ == Stage::opening) warn(warning);
    };
    host.options.on_progress = [this, show = host.options.on_progress](const Progress& progress) {
      return stage_ == Stage::opening && show ? show(progress) : stage_ != Stage::closed;
    };
    return host;
  }

  std::atomic<Stage> stage_ = Stage::opening;
  const std::string token_ = explorer::random_token();
  const Arguments arguments_;
  const Host host_;
  Inputs inputs_;
  const Series series_;
  const explorer::Session session_;
};

struct ExploreResult {};

const Shape& shape_of(Tag<ExploreResult>) {
  static const Shape shape = Fields<ExploreResult>("ExploreResult");
  return shape;
}

ExploreResult run_explore(Call& call) {
  if (!call.host.serve) throw UsageError("explore is a server, so it runs only as a program");
  const std::uint64_t port = call.arguments.count("port").value_or(0);
  if (port > std::numeric_limits<std::uint16_t>::max())
    throw UsageError("cannot listen on port " + std::to_string(port) + ": the last is 65535");
  call.host.serve({static_cast<std::uint16_t>(port), !call.arguments.flag("no_browser"),
                   [&] { return std::make_shared<ExplorerSite>(call); }});
  call.prints_only_text = true;
  call.ends_by_interrupt = true;
  return {};
}

void print_explore(const ExploreResult& /*result*/, const Call& /*call*/, const Printer& /*out*/) {}

}  // namespace

Command explore_command() {
  return define(
      "Look through snapshots in a browser: leaks, owners, waste, classes, retainers and a "
      "treemap.\n\n"
      "Give the files oldest first. The page is served to this machine alone, at an address with a "
      "secret token, until you press Ctrl-C.",
      {positional(Kind::input, "files", "FILE", "a snapshot, timeline, trace or folder").repeated(),
       option(Kind::count, "port", "N", "the port (default: any that is free)"),
       flag("no_browser", "only print the address"), source_parameters(), load_parameters()},
      run_explore, print_explore);
}

}  // namespace heapsnap::commands

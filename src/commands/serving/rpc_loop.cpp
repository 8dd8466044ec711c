// There is one thread, since WebAssembly has no more. Long work reads the messages that have come
// meanwhile whenever it reports its progress.
#include "commands/serving/rpc_loop.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <new>
#include <optional>
#include <system_error>
#include <vector>

#include "commands/out_of_memory.hpp"
#include "commands/snapshot_cache.hpp"
#include "heapsnap/error.hpp"
#include "heapsnap/workspace.hpp"

namespace heapsnap::commands {
namespace {

constexpr std::size_t kLongestMessage = std::size_t{4} << 20;

bool is_out_of_memory(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
}

Json failure_data(const std::exception& error) {
  if (const auto* input = dynamic_cast<const InputError*>(&error)) {
    return {{"type", "InputError"},
            {"kind", std::string(to_string(input->kind()))},
            {"file", input->file()},
            {"section", input->section()},
            {"offset", report::json_of(input->offset())}};
  }
  if (dynamic_cast<const OutputError*>(&error) != nullptr) return {{"type", "OutputError"}};
  if (dynamic_cast<const NotFoundError*>(&error) != nullptr) return {{"type", "NotFoundError"}};
  if (dynamic_cast<const UsageError*>(&error) != nullptr) return {{"type", "UsageError"}};
  return {{"type", is_out_of_memory(error) ? "OutOfMemoryError" : "Error"}};
}

class RpcLoop {
 public:
  RpcLoop(const Host& host, RpcMethods methods, std::uint64_t memory_limit)
      : host_(host), methods_(methods), cache_(memory_limit) {}

  void run() {
    while (!waiting_.empty() || !is_input_over_) {
      if (waiting_.empty()) read_some();
      read_what_has_come();
      if (waiting_.empty()) continue;
      running_ = std::move(waiting_.front());
      waiting_.pop_front();
      answer(*running_);
      running_.reset();
    }
  }

 private:
  struct Request {
    Json id;
    std::string method;
    Json params;
    Json progress_token{};
    std::uint64_t reports = 0;
    bool is_cancelled = false;
  };

  void read_what_has_come() {
    if (!is_input_over_ && host_.input_is_ready()) read_some();
  }

  void read_some() {
    std::string_view piece(buffer_.data(), host_.read_input(buffer_));
    is_input_over_ = piece.empty();
    if (is_input_over_) piece = "\n";
    while (!piece.empty()) {
      const std::size_t end = piece.find('\n');
      if (line_.size() <= kLongestMessage) line_ += piece.substr(0, end);
      if (end == std::string_view::npos) return;
      piece.remove_prefix(end + 1);
      receive(std::exchange(line_, {}));
    }
  }

  void receive(const std::string& line) {
    if (line.find_first_not_of(" \t\r") == std::string::npos) return;
    if (line.size() > kLongestMessage)
      return refuse({}, {RpcError::kInvalidRequest, "a message can have at most 4 MiB"});
    Json message;
    try {
      message = report::parse_json(line, "the message");
    } catch (const UsageError& error) {
      return refuse({}, {RpcError::kNotJson, error.what()});
    }
    if (!message.is_object())
      return refuse({}, {RpcError::kInvalidRequest, "a message must be one object"});
    if (message.contains("result") || message.contains("error")) return;  // We asked nothing.
    const bool wants_reply = message.contains("id");
    const Json id = message["id"].is_string() || message["id"].is_number() ? message["id"] : Json();
    if (!message["method"].is_string() || (wants_reply && id.is_null()))
      return refuse(id, {RpcError::kInvalidRequest, "a request needs a method and an id"});
    Request request{id, message["method"], message["params"]};
    if (request.params.is_null()) request.params = Json::object();
    if (wants_reply) return accept(std::move(request));
    if (request.method == "notifications/cancelled" && request.params.is_object())
      cancel(request.params["requestId"]);
  }

  void accept(Request request) {
    if (!request.params.is_object())
      return refuse(request.id, {RpcError::kInvalidParams, "params must be an object"});
    if (request.method == "ping") return reply(request.id, "result", "{}");
    if (const Json meta = request.params.value("_meta", Json()); meta.is_object())
      request.progress_token = meta.value("progressToken", Json());
    waiting_.push_back(std::move(request));
  }

  void cancel(const Json& id) {
    std::erase_if(waiting_, [&](const Request& request) { return request.id == id; });
    if (running_ && running_->id == id) running_->is_cancelled = true;
  }

  void answer(Request& request) {
    Host lent{.cache = &cache_};
    lent.options.on_progress = [&](const Progress& progress) { return go_on(request, progress); };
    std::string result;
    std::optional<RpcError> failure;
    try {
      result = methods_(request.method, std::move(request.params), lent);
    } catch (const Cancelled&) {
      if (!request.is_cancelled) throw;
    } catch (const RpcError& error) {
      failure = error;
    } catch (const std::exception& error) {
      failure.emplace(RpcError::kFailed, failure_message(error), failure_data(error));
    }
    if (request.is_cancelled) return;
    failure ? refuse(request.id, *failure) : reply(request.id, "result", result);
  }

  bool go_on(Request& request, const Progress& progress) {
    if (host_.options.on_progress && !host_.options.on_progress(progress)) return false;
    read_what_has_come();
    if (request.is_cancelled) return false;
    if (request.progress_token.is_null() || progress.finished) return true;
    // MCP wants a figure that only rises, and a phase's own starts again from 0.
    const Json params = {{"progressToken", request.progress_token},
                         {"progress", ++request.reports},
                         {"message", progress.phase},
                         {"_meta", {{"done", progress.done}, {"total", progress.total}}}};
    send(R"("method":"notifications/progress","params":)" + report::json_text(params));
    return true;
  }

  void refuse(const Json& id, const RpcError& error) const {
    Json body = {{"code", error.code}, {"message", error.what()}};
    if (!error.data.is_null()) body["data"] = error.data;
    reply(id, "error", report::json_text(body));
  }

  void reply(const Json& id, const std::string& key, const std::string& json) const {
    send("\"id\":" + report::json_text(id) + ",\"" + key + "\":" + json);
  }

  void send(const std::string& members) const {
    host_.write_output(R"({"jsonrpc":"2.0",)" + members + "}\n");
  }

  const Host& host_;
  const RpcMethods methods_;
  SnapshotCache cache_;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{1} << 16);
  std::string line_;
  bool is_input_over_ = false;
  std::deque<Request> waiting_;
  std::optional<Request> running_;
};

}  // namespace

Command server_command(std::string_view help, RpcMethods methods) {
  static const Shape no_result{"NoResult"};
  const auto run = [methods](Call& call) {
    const Host& host = call.host;
    if (!host.read_input || !host.input_is_ready || !host.write_output)
      throw UsageError("a server needs the standard input and output of a process of its own");
    RpcLoop(host, methods, call.arguments.count("memory").value_or(Workspace::kDefaultMemoryLimit))
        .run();
    return Answer{[](const report::Window&) { return Json::object(); }, [](const Printer&) {}};
  };
  return {"",
          help,
          {option(Kind::size, "memory", "SIZE",
                  "about how much the snapshots that stay loaded may take (default: 2GiB)")},
          &no_result,
          run};
}

void require_plain_files(const Command& command, const Json& arguments) {
  const Arguments checked(command.parameters, arguments);
  for (const auto& [parameter, value] : checked.given()) {
    if (parameter->kind != Kind::input && parameter->kind != Kind::output) continue;
    const std::string path = InputName::parse(value).path;
    std::error_code ignored;
    if (path == "-" ? parameter->kind == Kind::input : std::filesystem::is_other(path, ignored))
      throw UsageError(path + ": a server takes files and folders, but no pipe or device");
  }
}

std::string failure_message(const std::exception& error) {
  return is_out_of_memory(error) ? kOutOfMemory : error.what();
}

}  // namespace heapsnap::commands

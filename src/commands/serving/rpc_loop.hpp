// JSON-RPC 2.0 on the host's streams, one message a line, with MCP's ping, progress and
// cancellation. `heapsnap mcp` and `heapsnap rpc` differ only in their methods.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <utility>

#include "commands/command.hpp"

namespace heapsnap::commands {

/// What a method throws to choose its error's code. Any other exception has the code kFailed, and
/// its type in the error's data.
struct RpcError : std::runtime_error {
  static constexpr int kNotJson = -32700;
  static constexpr int kInvalidRequest = -32600;
  static constexpr int kNoSuchMethod = -32601;
  static constexpr int kInvalidParams = -32602;
  static constexpr int kFailed = 1;

  RpcError(int error_code, const std::string& message, Json details = {})
      : std::runtime_error(message), code(error_code), data(std::move(details)) {}

  int code;
  Json data;
};

/// Gives the result as JSON text. `params` is an object. `host` has the loaded snapshots, and
/// reports this request's progress; it has neither streams nor Python.
using RpcMethods = std::string (*)(const std::string& method, Json params, const Host& host);

/// A command that answers requests one at a time, until its input ends.
Command server_command(std::string_view help, RpcMethods methods);

/// Throws UsageError if the request names a pipe or a device, which may be the server's own.
void require_plain_files(const Command& command, const Json& arguments);

/// The message of an exception that a command threw.
std::string failure_message(const std::exception& error);

}  // namespace heapsnap::commands

// The commands that only read, as the tools of the Model Context Protocol.
#pragma once

#include <string>

#include "commands/command.hpp"

namespace heapsnap::commands {

/// Each with its description and the schema of its arguments.
Json mcp_tools();

/// The result of `tools/call`, which reports the command's own failure too. Throws RpcError if
/// there is no such tool.
Json call_mcp_tool(const std::string& name, Json arguments, const Host& host);

}  // namespace heapsnap::commands

#pragma once

#include "commands/host.hpp"
#include "heapsnap/workspace.hpp"
#include "report/json.hpp"

namespace heapsnap::commands {

/// What Workspace::run() does, for any host. The warnings go into the reply.
Reply answer_request(report::Json request, Host host);

}  // namespace heapsnap::commands

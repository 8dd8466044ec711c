// The explorer over HTTP. It has two addresses, the page and its queries, and opens no files.
#pragma once

#include <string>

#include "commands/explorer/session.hpp"
#include "commands/http.hpp"

namespace heapsnap::commands::explorer {

/// A new secret, for the address.
std::string random_token();

/// Refuses a request that lacks the token, or whose Host is not this machine.
HttpResponse respond(const Session& session, const std::string& token, const HttpRequest& request);

}  // namespace heapsnap::commands::explorer

// What a command serves over HTTP, apart from the sockets, which are its host's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace heapsnap::commands {

/// The host refuses a request with a longer body.
inline constexpr std::size_t kLongestHttpBody = std::size_t{1} << 20;

struct HttpRequest {
  std::string method;
  std::string target;  ///< the path, with its query
  std::string host;    ///< the Host header
  std::string body;
};

struct HttpResponse {
  unsigned status = 0;
  std::vector<std::pair<std::string, std::string>> headers;  ///< all but Content-Length
  std::string body;
};

/// Decides who may ask, and answers. It may outlive the command. Safe from any thread.
class Site {
 public:
  virtual ~Site() = default;

  /// The address to give to the user, once the host listens on this port.
  virtual std::string url(std::uint16_t port) const = 0;
  virtual HttpResponse respond(const HttpRequest& request) const = 0;
  /// Ends the work of the requests that are under way.
  virtual void close() = 0;
};

/// Asks the host to serve a site on 127.0.0.1 alone, and to print its address.
struct Service {
  std::uint16_t port = 0;  ///< 0 for any that is free
  bool opens_browser = false;
  /// Reads the files, so a host tries the port first. It cannot be kept for later.
  std::function<std::shared_ptr<Site>()> open;
};

}  // namespace heapsnap::commands

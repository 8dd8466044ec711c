#include "cli/http_server.hpp"

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <fcntl.h>

#include "cli/browser.hpp"
#include "heapsnap/error.hpp"

namespace heapsnap::cli {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using commands::HttpResponse;
using commands::Site;

// A browser makes six requests at a time, and one more thread keeps accepting.
constexpr int kServerThreads = 7;
constexpr std::chrono::milliseconds kServerPause{50};
// Browsers send every cookie that any server on this machine has set.
constexpr std::uint32_t kLongestHttpHeader = 256 << 10;

// Reads a request, writes its response, and so on. It lives while one of those is under way.
class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(tcp::socket socket, const Site& site) : socket_(std::move(socket)), site_(site) {}

  void read() {
    http::request_parser<http::string_body>& parser = parser_.emplace();
    parser.header_limit(kLongestHttpHeader);
    parser.body_limit(commands::kLongestHttpBody);
    http::async_read(socket_, input_, parser,
                     [self = shared_from_this(), &parser](const error_code& error, std::size_t) {
                       self->respond(error, parser.get());
                     });
  }

 private:
  void respond(const error_code& error, http::request<http::string_body>& request) {
    if (error == http::error::end_of_stream) return;
    const HttpResponse response =
        error ? HttpResponse{error == http::error::body_limit ? 413U : 400U, {}, ""}
              : site_.respond({std::string(request.method_string()), std::string(request.target()),
                               std::string(request[http::field::host]), std::move(request.body())});
    const bool stays_open = !error && request.keep_alive();
    output_ = "HTTP/1.1 " + std::to_string(response.status) + " " +
              std::string(obsolete_reason(http::int_to_status(response.status))) + "\r\n";
    for (const auto& [name, value] : response.headers)
      output_.append(name).append(": ").append(value).append("\r\n");
    output_ += "Content-Length: " + std::to_string(response.body.size()) + "\r\n";
    output_ += stays_open ? "\r\n" : "Connection: close\r\n\r\n";
    if (request.method() != http::verb::head) output_ += response.body;
    asio::async_write(socket_, asio::buffer(output_),
                      [self = shared_from_this(), stays_open](error_code failure, std::size_t) {
                        if (stays_open && !failure) return self->read();
                        // NOLINTNEXTLINE(bugprone-unused-return-value): it only repeats `failure`
                        self->socket_.shutdown(tcp::socket::shutdown_send, failure);
                        self->drain();
                      });
  }

  // To close with input unread would reset the connection, and could lose the response.
  void drain() {
    socket_.async_read_some(input_.prepare(kLongestHttpHeader),
                            [self = shared_from_this()](const error_code& error, std::size_t) {
                              if (!error) self->drain();
                            });
  }

  tcp::socket socket_;
  const Site& site_;
  boost::beast::flat_buffer input_;
  std::optional<http::request_parser<http::string_body>> parser_;
  std::string output_;
};

void accept_connections(tcp::acceptor& acceptor, const Site& site) {
  acceptor.async_accept([&](const error_code& error, tcp::socket socket) {
    if (error) std::this_thread::sleep_for(kServerPause);  // Perhaps no descriptor is free.
    accept_connections(acceptor, site);
    if (!error) std::make_shared<HttpConnection>(std::move(socket), site)->read();
  });
}

tcp::acceptor listen_on_loopback(asio::io_context& context, std::uint16_t port) {
  try {
    tcp::acceptor acceptor(context, {asio::ip::address_v4::loopback(), port});
    // A browser that is started from here must not keep the port.
    fcntl(acceptor.native_handle(), F_SETFD, FD_CLOEXEC);
    return acceptor;
  } catch (const boost::system::system_error& error) {
    throw UsageError("cannot listen on port " + std::to_string(port) + ": " +
                     error.code().message());
  }
}

// Runs the connections for as long as it lives.
class ServerThreads {
 public:
  ServerThreads(asio::io_context& context, Site& site) : context_(context), site_(site) {}
  ServerThreads(const ServerThreads&) = delete;
  ServerThreads& operator=(const ServerThreads&) = delete;
  ~ServerThreads() {
    site_.close();
    context_.stop();
    for (std::thread& thread : threads_) thread.join();
  }

  void add() {
    threads_.emplace_back([this] {
      while (!context_.stopped()) {
        try {
          context_.run();
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): one connection is lost
        }
      }
    });
  }

 private:
  asio::io_context& context_;
  Site& site_;
  std::vector<std::thread> threads_;
};

}  // namespace

void serve_http(const commands::Service& service, const Console& console) {
  asio::io_context context;
  tcp::acceptor acceptor = listen_on_loopback(context, service.port);
  const std::shared_ptr<Site> site = service.open();
  const std::string url = site->url(acceptor.local_endpoint().port());
  std::optional<BrowserVisit> visit;
  if (service.opens_browser) visit.emplace(url);

  accept_connections(acceptor, *site);
  ServerThreads threads(context, *site);
  for (int count = 0; count < kServerThreads; ++count) threads.add();
  try {
    console.out(url + "\n");
    console.err("The explorer is at that address. Press Ctrl-C to stop it.\n");
  } catch (const Cancelled&) {
    return;  // Whoever has read the address may end the server at once.
  }
  while (!console.is_interrupted()) std::this_thread::sleep_for(kServerPause);
}

}  // namespace heapsnap::cli

#include "commands/explorer/site.hpp"

#include <algorithm>
#include <cstddef>
#include <random>
#include <string_view>
#include <utility>

#include "base/text.hpp"
#include "commands/explorer/answers.hpp"
#include "commands/explorer/page.hpp"
#include "heapsnap/error.hpp"

namespace heapsnap::commands::explorer {
namespace {

HttpResponse response_of(unsigned status, const std::string& media_type, std::string body) {
  return {status,
          {{"Content-Type", media_type + "; charset=utf-8"},
           {"Cache-Control", "no-store"},
           {"Content-Security-Policy", "frame-ancestors 'none'"},
           {"Cross-Origin-Resource-Policy", "same-origin"},
           {"Referrer-Policy", "no-referrer"},
           {"X-Content-Type-Options", "nosniff"}},
          std::move(body)};
}

HttpResponse refusal_of(unsigned status, const std::string& reason) {
  return response_of(status, "text/plain", reason + "\n");
}

// Any port will do, since a tunnel may change it. A rebound DNS name is what must fail.
bool is_local_host(std::string_view host) {
  const std::size_t colon = std::min(host.find(':'), host.size());
  const std::string name = fold_case(host.substr(0, colon));
  const std::string_view port = host.substr(std::min(colon + 1, host.size()));
  return (name == "127.0.0.1" || name == "localhost") && std::ranges::all_of(port, is_digit);
}

// Takes as long wherever the first difference is.
bool has_token(const std::string& target, std::string_view token) {
  constexpr std::string_view kKey = "&token=";
  const std::size_t mark = target.find('?');
  const std::string fields = mark == std::string::npos ? "" : "&" + target.substr(mark + 1);
  const std::size_t key = fields.find(kKey);
  if (key == std::string::npos) return false;
  std::string_view given = std::string_view(fields).substr(key + kKey.size());
  given = given.substr(0, given.find('&'));
  if (given.size() != token.size()) return false;
  int difference = 0;
  for (std::size_t at = 0; at < token.size(); ++at) difference |= given[at] ^ token[at];
  return difference == 0;
}

}  // namespace

std::string random_token() {
  constexpr std::size_t kDigits = 32;
  constexpr std::string_view kAlphabet =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  std::random_device random;
  std::string token;
  while (token.size() < kDigits) token += kAlphabet[random() % kAlphabet.size()];
  return token;
}

HttpResponse respond(const Session& session, const std::string& token, const HttpRequest& request) {
  if (!is_local_host(request.host))
    return refusal_of(403, "The explorer answers only as localhost.");
  if (!has_token(request.target, token)) {
    return refusal_of(403,
                      "Open the whole address that `heapsnap explore` printed, with its token.");
  }
  const std::string route =
      request.method + " " + request.target.substr(0, request.target.find('?'));
  if (route == "GET /") return response_of(200, "text/html", page_html(session.title(), "server"));
  if (route != "POST /query") return refusal_of(404, "There is nothing here.");
  try {
    const Json query = report::parse_json(request.body, "the query");
    return response_of(200, "application/json", reply(session, query));
  } catch (const UsageError&) {
    return refusal_of(400, "A query must be JSON.");
  } catch (const Cancelled&) {
    return refusal_of(503, "The explorer has been stopped.");
  }
}

}  // namespace heapsnap::commands::explorer

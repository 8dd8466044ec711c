#include "commands/explorer/page.hpp"

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>

#include "commands/explorer/web_files.hpp"

namespace heapsnap::commands::explorer {
namespace {

using report::Json;

std::string module_url(std::string_view name, std::string_view code) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string url = "data:text/javascript;charset=utf-8,";
  for (const char letter : std::string(code) + "//# sourceURL=" + std::string(name)) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte >= ' ' && byte <= '~' && letter != '%' && letter != '#') {
      url += letter;
    } else {
      url += {'%', kDigits[byte / 16], kDigits[byte % 16]};
    }
  }
  return url;
}

// The browser links the modules itself, by the names that they import.
Json import_map() {
  Json imports = Json::object();
  for (const auto& [name, code] : web_files()) {
    if (name.ends_with(".js")) imports["heapsnap/" + std::string(name)] = module_url(name, code);
  }
  return {{"imports", imports}};
}

// In the order of their names, so that the others override base.css.
std::string style_sheet() {
  std::string rules;
  for (const auto& [name, text] : web_files()) {
    if (name.ends_with(".css")) rules += text;
  }
  return rules;
}

// Without a "<", no text can end the element or start a comment in it.
std::string script_text(const Json& value) {
  std::string text;
  for (const char letter : report::json_text(value)) {
    if (letter == '<') {
      text += "\\u003c";
    } else {
      text += letter;
    }
  }
  return text;
}

}  // namespace

std::string page_html(std::string_view title, const Json& source) {
  const std::string data = script_text({{"title", title}, {"source", source}});
  // As a hash of the data, it cannot be in the data; and the same files give the same page.
  const std::string nonce =
      to_string(boost::uuids::name_generator_sha1(boost::uuids::uuid{})(data));
  const std::string allowed = " nonce=\"" + nonce + "\">";
  std::string page = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; )";
  page += "script-src 'nonce-" + nonce + "'; style-src 'nonce-" + nonce + "'; ";
  if (source == "server") page += "connect-src 'self'; ";
  page += R"(base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>heapsnap</title>
<link rel="icon" href="data:,">
)";
  page += "<style" + allowed + style_sheet() + "</style>\n";
  page += "<script type=\"importmap\"" + allowed + script_text(import_map()) + "</script>\n";
  page += "</head>\n<body>\n<noscript>The heapsnap explorer needs JavaScript.</noscript>\n";
  page += "<script type=\"application/json\" id=\"data\">" + data + "</script>\n";
  page += "<script type=\"module\"" + allowed + "import 'heapsnap/page.js';</script>\n";
  return page + "</body>\n</html>\n";
}

}  // namespace heapsnap::commands::explorer

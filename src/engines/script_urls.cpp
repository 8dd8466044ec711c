#include "engines/script_urls.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>

namespace heapsnap {
namespace {

constexpr std::string_view kPackagesFolder = "node_modules/";
constexpr std::string_view kTranspiledEndings[] = {".ts",  ".tsx", ".mts",   ".cts",
                                                   ".jsx", ".vue", ".svelte"};
// Node's, Deno's, Bun's and Chromium's.
constexpr std::string_view kRuntimeSchemes[] = {"node:", "ext:", "bun:", "extensions::", "v8/"};
constexpr std::string_view kOwnPreload = "heapsnap/capture/preload.cjs";

// The length of "scheme://host", or 0.
std::size_t origin_length(std::string_view url) {
  const std::size_t colon = url.find("://");
  if (colon == std::string_view::npos || url.find('/') < colon) return 0;
  return std::min(url.find('/', colon + 3), url.size());
}

}  // namespace

bool needs_transpiling(std::string_view name) {
  const std::string path = script_path(name);
  return std::ranges::any_of(kTranspiledEndings, [&](auto end) { return path.ends_with(end); });
}

bool is_source_name(std::string_view name) {
  return needs_transpiling(name) || name.ends_with(".js") || name.ends_with(".mjs") ||
         name.ends_with(".cjs");
}

bool is_runtime_script(std::string_view name) {
  return name.ends_with(kOwnPreload) ||
         std::ranges::any_of(kRuntimeSchemes, [&](auto start) { return name.starts_with(start); });
}

bool is_remote_script(std::string_view name) {
  return origin_length(name) != 0 && !name.starts_with("file:");
}

std::string bare_origin(std::string_view url) {
  std::string origin(url.substr(0, std::min(origin_length(url), url.find_first_of("?#"))));
  const std::size_t host = origin.find("://") + 3;
  if (const std::size_t at = origin.rfind('@'); at != std::string::npos && at >= host)
    origin.erase(host, at + 1 - host);
  return origin;
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = text.data() + at + 1;
    const bool is_escape = text[at] == '%' && at + 2 < text.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += is_escape ? static_cast<char>(byte) : text[at];
    if (is_escape) at += 2;
  }
  return decoded;
}

std::string script_path(std::string_view name) {
  if (name.ends_with(kTranspiledMark)) name.remove_suffix(kTranspiledMark.size());
  std::string path(name);
  if (const std::size_t origin = origin_length(name); origin != 0) {
    name.remove_prefix(origin);
    path = percent_decoded(name.substr(0, name.find_first_of("?#")));
    // As in file:///C:/app.js.
    if (path.size() > 2 && path[2] == ':') path.erase(0, 1);
  }
  std::ranges::replace(path, '\\', '/');
  return path;
}

std::string resolve_url(std::string_view base, std::string_view reference) {
  if (origin_length(reference) != 0) base = reference;
  const std::size_t origin = origin_length(base);
  std::string path(reference.substr(origin_length(reference)));
  if (!path.starts_with('/')) {
    const std::string_view from = base.substr(0, base.find('?')).substr(origin);
    path.insert(0, from.substr(0, from.find_last_of("/\\") + 1));
  }
  return std::string(base.substr(0, origin)) +
         std::filesystem::path(path).lexically_normal().generic_string();
}

std::string_view from_packages_folder(std::string_view path) {
  const std::size_t at = path.rfind(kPackagesFolder);
  const bool is_folder = at != std::string_view::npos && (at == 0 || path[at - 1] == '/');
  return is_folder ? path.substr(at) : std::string_view{};
}

std::string_view package_of(std::string_view path) {
  path = from_packages_folder(path);
  if (path.empty()) return {};
  path.remove_prefix(kPackagesFolder.size());
  return path.substr(0, path.find('/', path.starts_with('@') ? path.find('/') + 1 : 0));
}

std::string_view package_folder(std::string_view path) {
  const std::string_view package = package_of(path);
  return package.empty() ? package : std::string_view(path.begin(), package.end());
}

}  // namespace heapsnap

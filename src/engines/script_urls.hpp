// What the name of a script says: its path, its package, and whether the runtime wrote it.
#pragma once

#include <string>
#include <string_view>

namespace heapsnap {

/// Follows the name of a script that was compiled as it loaded, so that its lines are not its
/// file's.
inline constexpr std::string_view kTranspiledMark = " (transpiled)";

/// Whether a name is that of a file in a language which engines do not run as it is.
bool needs_transpiling(std::string_view name);

/// Whether a name ends as those of JavaScript do, and of the languages that become it.
bool is_source_name(std::string_view name);

bool is_runtime_script(std::string_view name);

/// Whether a name is a URL other than a file's.
bool is_remote_script(std::string_view name);
/// Such as "https://host:8080", without credentials.
std::string bare_origin(std::string_view url);

std::string percent_decoded(std::string_view text);

/// The path in a URL or a file name: decoded, with forward slashes, and without a query.
std::string script_path(std::string_view name);

/// `reference` as seen from the file `base`, with "." and ".." resolved. Either may be a URL.
std::string resolve_url(std::string_view base, std::string_view reference);

/// The end of a path from its innermost "node_modules/" on. Empty if it has none.
std::string_view from_packages_folder(std::string_view path);

/// Such as "@scope/name", for a path within an installed package. Empty otherwise.
std::string_view package_of(std::string_view path);
/// The start of a path, up to and with its package. Empty if it has none.
std::string_view package_folder(std::string_view path);

}  // namespace heapsnap

// Finding the file of a script that ran, and telling that it is the right one.
#pragma once

#include <filesystem>
#include <memory>

#include "sources/loaded_scripts.hpp"
#include "sources/script_file.hpp"
#include "sources/source_folders.hpp"

namespace heapsnap {

/// Null unless the file can be read, and agrees with all that the recording knows of the script.
std::unique_ptr<ScriptFile> open_script(const std::filesystem::path& path,
                                        const LoadedScript& script);

struct ScriptSearch {
  std::unique_ptr<ScriptFile> file;
  bool met_other_text = false;  ///< in a file that should have been the script's
};

/// Looks in the folders, and then at the script's own path if the recording can vouch for that.
ScriptSearch find_script_file(const LoadedScript& script, SourceFolders& folders);

/// What a script was transpiled from as it loaded. The recording cannot vouch for that file, so it
/// is looked for only in the folders. Null for any other script.
std::unique_ptr<ScriptFile> find_original_file(const LoadedScript& script, SourceFolders& folders);

}  // namespace heapsnap

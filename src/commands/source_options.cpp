#include "commands/source_options.hpp"

#include "heapsnap/error.hpp"

namespace heapsnap::commands {

Parameters source_parameters() {
  return {option(Kind::input, "sources", "DIR",
                 "where the scripts are, for a snapshot that was made elsewhere or in a browser")
              .since(2),
          flag("no_sources", "read no script, and so show no line of source").since(2)};
}

SourceOptions chosen_sources(const Arguments& arguments) {
  SourceOptions options{!arguments.flag("no_sources"), arguments.text("sources").value_or("")};
  if (!options.read && !options.folder.empty())
    throw UsageError("choose one of --sources and --no-sources");
  return options;
}

}  // namespace heapsnap::commands

#pragma once

#include "analysis/rewrite/redaction_rules.hpp"
#include "base/task.hpp"
#include "formats/v8/v8_writer.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// A heap's text with the program's data replaced. A string that nothing uses is left out.
GraphText redact_text(const Graph& graph, RedactionRules& rules, Task& task);

}  // namespace heapsnap

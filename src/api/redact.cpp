#include "heapsnap/redact.hpp"

#include "analysis/heap/heap.hpp"
#include "analysis/rewrite/redaction.hpp"

namespace heapsnap {

Redactor::Redactor(const RedactOptions& options)
    : options_(options), tokens_(std::make_unique<Tokens>()) {}

Redactor::~Redactor() = default;

void Redactor::write(const Snapshot& snapshot, const TextSink& sink) {
  const Graph& graph = snapshot.graph();
  Task task(snapshot.heap().options());
  write_v8_snapshot(graph, redact_text(graph, *tokens_, options_.hide_names, task), task, sink);
}

std::size_t Redactor::replaced_count() const { return tokens_->count(); }

}  // namespace heapsnap

#include "heapsnap/redact.hpp"

#include "analysis/heap/heap.hpp"
#include "analysis/rewrite/redaction.hpp"
#include "io/atomic_file.hpp"
#include "io/gzip_writer.hpp"

namespace heapsnap {

Redactor::Redactor(const RedactOptions& options)
    : options_(options), tokens_(std::make_unique<Tokens>()) {}

Redactor::~Redactor() = default;

void Redactor::write(const Snapshot& snapshot, const TextSink& sink) {
  const Graph& graph = snapshot.graph();
  Task task(snapshot.heap().options());
  task.begin("redacting");
  RedactionRules rules(graph, *tokens_, options_.hide_names ? Hidden::names : Hidden::places, task);
  write_v8_snapshot(graph, redact_text(graph, rules, task), task, sink);
}

void Redactor::write(const Snapshot& snapshot, const std::filesystem::path& path) {
  AtomicFile file(path);
  if (path.extension() == ".gz") {
    GzipWriter gzip(file);
    write(snapshot, [&](std::string_view text) { gzip.write(text); });
    gzip.finish();
  } else {
    write(snapshot, [&](std::string_view text) { file.write(text); });
  }
  file.commit();
}

std::size_t Redactor::replaced_count() const { return tokens_->count(); }

}  // namespace heapsnap

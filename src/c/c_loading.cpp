// The C API: the version, options, and loading or feeding a snapshot.
#include <memory>
#include <string>

#include "c/c_boundary.hpp"
#include "heapsnap/load.hpp"
#include "heapsnap/parser.hpp"

namespace c_api = heapsnap::c_api;

struct heapsnap_parser {
  heapsnap::Parser value;
};

#define HEAPSNAP_QUOTE(major, minor, patch) #major "." #minor "." #patch
#define HEAPSNAP_DOTTED(major, minor, patch) HEAPSNAP_QUOTE(major, minor, patch)

const char* heapsnap_version() {
  return HEAPSNAP_DOTTED(HEAPSNAP_VERSION_MAJOR, HEAPSNAP_VERSION_MINOR, HEAPSNAP_VERSION_PATCH);
}

heapsnap_status heapsnap_options_new(heapsnap_options** result, heapsnap_error** error) {
  return c_api::produce(result, error, [] { return std::make_unique<heapsnap_options>(); });
}

void heapsnap_options_set_threads(heapsnap_options* options, uint32_t threads) {
  if (options != nullptr) options->value.threads = threads;
}

void heapsnap_options_set_salvage(heapsnap_options* options, bool salvage) {
  if (options != nullptr) options->value.salvage = salvage;
}

void heapsnap_options_set_progress(heapsnap_options* options, heapsnap_progress callback,
                                   void* context) {
  if (options == nullptr) return;
  options->value.on_progress = nullptr;
  if (callback == nullptr) return;
  // std::function holds two pointers without allocating, so this cannot throw.
  options->value.on_progress = [callback, context](const heapsnap::Progress& progress) {
    return callback(context, std::string(progress.phase).c_str(), progress.done, progress.total);
  };
}

void heapsnap_options_free(heapsnap_options* options) { delete options; }

heapsnap_status heapsnap_load(const char* path, const heapsnap_options* options,
                              heapsnap_snapshot** result, heapsnap_error** error) {
  return c_api::produce(result, error, [&] {
    return std::make_unique<heapsnap_snapshot>(
        heapsnap_snapshot{heapsnap::load(c_api::required(path, "path"), c_api::unwrap(options))});
  });
}

size_t heapsnap_snapshot_node_count(const heapsnap_snapshot* snapshot) {
  return snapshot == nullptr ? 0 : snapshot->value.node_count();
}

size_t heapsnap_snapshot_edge_count(const heapsnap_snapshot* snapshot) {
  return snapshot == nullptr ? 0 : snapshot->value.edge_count();
}

bool heapsnap_snapshot_is_partial(const heapsnap_snapshot* snapshot) {
  return snapshot != nullptr && snapshot->value.is_partial();
}

const char* heapsnap_snapshot_warning(const heapsnap_snapshot* snapshot, size_t position) {
  if (snapshot == nullptr) return nullptr;
  const std::vector<std::string>& warnings = snapshot->value.reader_warnings();
  return position < warnings.size() ? warnings[position].c_str() : nullptr;
}

void heapsnap_snapshot_free(heapsnap_snapshot* snapshot) { delete snapshot; }

heapsnap_status heapsnap_parser_new(const heapsnap_options* options, heapsnap_parser** result,
                                    heapsnap_error** error) {
  return c_api::produce(result, error, [&] {
    return std::make_unique<heapsnap_parser>(
        heapsnap_parser{heapsnap::Parser(c_api::unwrap(options))});
  });
}

heapsnap_status heapsnap_parser_feed(heapsnap_parser* parser, const void* bytes, size_t size,
                                     heapsnap_error** error) {
  return c_api::guarded(error, [&] {
    if (size > 0) c_api::required(bytes, "bytes");
    c_api::required(parser, "parser")->value.feed({static_cast<const char*>(bytes), size});
  });
}

heapsnap_status heapsnap_parser_finish(heapsnap_parser* parser, heapsnap_snapshot** result,
                                       heapsnap_error** error) {
  return c_api::produce(result, error, [&] {
    return std::make_unique<heapsnap_snapshot>(
        heapsnap_snapshot{c_api::required(parser, "parser")->value.finish()});
  });
}

void heapsnap_parser_free(heapsnap_parser* parser) { delete parser; }

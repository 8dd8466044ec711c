// The C API: any command, as a request in JSON.
#include <memory>
#include <utility>

#include "c/c_boundary.hpp"
#include "heapsnap/workspace.hpp"

namespace c_api = heapsnap::c_api;

struct heapsnap_workspace : heapsnap::Workspace {
  using Workspace::Workspace;
};

namespace {

struct OwnedReply : heapsnap_reply {
  c_api::Storage storage;
};

}  // namespace

heapsnap_status heapsnap_workspace_new(uint64_t memory_limit, heapsnap_workspace** result,
                                       heapsnap_error** error) {
  return c_api::produce(result, error,
                        [&] { return std::make_unique<heapsnap_workspace>(memory_limit); });
}

void heapsnap_workspace_free(heapsnap_workspace* workspace) { delete workspace; }

heapsnap_status heapsnap_request(const heapsnap_workspace* workspace, const char* request,
                                 const heapsnap_options* options, heapsnap_reply** result,
                                 heapsnap_error** error) {
  return c_api::produce(result, error, [&] {
    const heapsnap_workspace keeps_nothing(0);
    const heapsnap::Reply reply =
        (workspace == nullptr ? keeps_nothing : *workspace)
            .run(c_api::required(request, "request"), c_api::unwrap(options));
    auto owned = std::make_unique<OwnedReply>();
    c_api::Storage& storage = owned->storage;
    std::vector<heapsnap_text> warnings;
    warnings.reserve(reply.warnings.size());
    for (const std::string& warning : reply.warnings) warnings.push_back(storage.keep(warning));
    static_cast<heapsnap_reply&>(*owned) = {.exit_status = reply.exit_status,
                                            .json = storage.keep(reply.json),
                                            .text = storage.keep(reply.text),
                                            .row_counts = storage.keep(reply.row_counts),
                                            .warnings = storage.keep(std::move(warnings)),
                                            .warning_count = reply.warnings.size()};
    return owned;
  });
}

void heapsnap_reply_free(heapsnap_reply* reply) { delete static_cast<OwnedReply*>(reply); }

// The C API: what one snapshot answers.
#include <memory>

#include "c/c_boundary.hpp"

namespace c_api = heapsnap::c_api;

static_assert(HEAPSNAP_UNREACHABLE == heapsnap::kUnreachable);
static_assert(HEAPSNAP_SYSTEM_DISTANCE == heapsnap::kSystemDistance);

struct heapsnap_summary : c_api::Rows<heapsnap_class_summary> {
  uint64_t total_size = 0;
};

struct heapsnap_instances {
  std::vector<uint32_t> indexes;
};

struct heapsnap_paths : c_api::Rows<heapsnap_path> {};

namespace heapsnap::c_api {
namespace {

struct OwningNode : heapsnap_node {
  Storage storage;
};

std::unique_ptr<OwningNode> figures_of(const Node& node) {
  auto result = std::make_unique<OwningNode>();
  Storage& storage = result->storage;
  static_cast<heapsnap_node&>(*result) = {
      .id = node.id(),
      .index = raw(node.index()),
      .dominator_index = raw(node.dominator().index()),
      .type = storage.keep(node.type()),
      .name = storage.keep(node.name()),
      .class_name = storage.keep(node.class_name()),
      .location = storage.keep(node.location(), node.script_name()),
      .shallow_size = node.shallow_size(),
      .retained_size = node.retained_size(),
      .distance = node.distance()};
  return result;
}

std::unique_ptr<heapsnap_paths> rows_of(const Paths& paths) {
  auto result = std::make_unique<heapsnap_paths>();
  for (const RetainerPath& path : paths.paths) result->rows.push_back(*result->storage.keep(path));
  return result;
}

NodeList instances_in(const heapsnap_snapshot* snapshot, const char* class_name) {
  return unwrap(snapshot).instances(required(class_name, "class_name"));
}

}  // namespace
}  // namespace heapsnap::c_api

heapsnap_status heapsnap_snapshot_summary(const heapsnap_snapshot* snapshot, const char* filter,
                                          heapsnap_summary** result, heapsnap_error** error) {
  return c_api::produce(result, error, [&] {
    const heapsnap::Summary found =
        c_api::unwrap(snapshot).summary({.filter = filter == nullptr ? "" : filter});
    auto summary = std::make_unique<heapsnap_summary>();
    summary->total_size = found.total_size;
    for (const heapsnap::ClassSummary& row : found.classes) {
      summary->rows.push_back({.name = summary->storage.keep(row.name),
                               .location = summary->storage.keep(row.location, row.script_name),
                               .count = row.count,
                               .shallow_size = row.shallow_size,
                               .retained_size = row.retained_size,
                               .distance = row.distance});
    }
    return summary;
  });
}

uint64_t heapsnap_summary_total_size(const heapsnap_summary* summary) {
  return summary == nullptr ? 0 : summary->total_size;
}

size_t heapsnap_summary_count(const heapsnap_summary* summary) { return c_api::row_count(summary); }

const heapsnap_class_summary* heapsnap_summary_at(const heapsnap_summary* summary,
                                                  size_t position) {
  return c_api::row_at(summary, position);
}

void heapsnap_summary_free(heapsnap_summary* summary) { delete summary; }

heapsnap_status heapsnap_snapshot_node(const heapsnap_snapshot* snapshot, uint64_t id,
                                       heapsnap_node** result, heapsnap_error** error) {
  return c_api::produce(result, error,
                        [&] { return c_api::figures_of(c_api::unwrap(snapshot).node(id)); });
}

heapsnap_status heapsnap_snapshot_node_at(const heapsnap_snapshot* snapshot, uint32_t index,
                                          heapsnap_node** result, heapsnap_error** error) {
  return c_api::produce(result, error, [&] {
    return c_api::figures_of(c_api::unwrap(snapshot).node_at(heapsnap::NodeIndex{index}));
  });
}

void heapsnap_node_free(heapsnap_node* node) { delete static_cast<c_api::OwningNode*>(node); }

heapsnap_status heapsnap_snapshot_instances(const heapsnap_snapshot* snapshot,
                                            const char* class_name, heapsnap_instances** result,
                                            heapsnap_error** error) {
  return c_api::produce(result, error, [&] {
    const heapsnap::NodeList nodes = c_api::instances_in(snapshot, class_name);
    auto instances = std::make_unique<heapsnap_instances>();
    instances->indexes.reserve(nodes.size());
    for (const heapsnap::NodeIndex index : nodes.indexes())
      instances->indexes.push_back(raw(index));
    return instances;
  });
}

size_t heapsnap_instances_count(const heapsnap_instances* instances) {
  return instances == nullptr ? 0 : instances->indexes.size();
}

const uint32_t* heapsnap_instances_indexes(const heapsnap_instances* instances) {
  return instances == nullptr ? nullptr : instances->indexes.data();
}

void heapsnap_instances_free(heapsnap_instances* instances) { delete instances; }

heapsnap_status heapsnap_snapshot_why(const heapsnap_snapshot* snapshot, uint32_t index,
                                      size_t limit, heapsnap_paths** result,
                                      heapsnap_error** error) {
  return c_api::produce(result, error, [&] {
    const heapsnap::Node node = c_api::unwrap(snapshot).node_at(heapsnap::NodeIndex{index});
    return c_api::rows_of(snapshot->value.why(node, {.limit = limit}));
  });
}

heapsnap_status heapsnap_snapshot_why_class(const heapsnap_snapshot* snapshot,
                                            const char* class_name, size_t limit,
                                            heapsnap_paths** result, heapsnap_error** error) {
  return c_api::produce(result, error, [&] {
    const heapsnap::NodeList nodes = c_api::instances_in(snapshot, class_name);
    return c_api::rows_of(snapshot->value.why(nodes, {.limit = limit}));
  });
}

size_t heapsnap_paths_count(const heapsnap_paths* paths) { return c_api::row_count(paths); }

const heapsnap_path* heapsnap_paths_at(const heapsnap_paths* paths, size_t position) {
  return c_api::row_at(paths, position);
}

void heapsnap_paths_free(heapsnap_paths* paths) { delete paths; }

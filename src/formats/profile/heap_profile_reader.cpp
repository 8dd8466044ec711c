#include <string>
#include <vector>

#include "formats/json/json_lookahead.hpp"
#include "formats/json/json_scanner.hpp"
#include "formats/profile/profile_nodes.hpp"
#include "formats/profile/sampled_stacks.hpp"

namespace heapsnap {
namespace {

SampledStacks read_heap_profile_text(ByteReader& reader) {
  using Kind = InputError::Kind;
  const auto refuse = [&](const std::string& reason) {
    reader.fail(Kind::unrecognized, "not a sampling heap profile: " + reason);
  };
  if (json::at_end(reader)) reader.fail(Kind::empty, "the file is empty");
  if (json::peek(reader) != '{') refuse("it does not start with '{'");

  json::Parser parser;
  ProfileNodes nodes;
  std::vector<double> sampled_ids;
  json::read_object(reader, [&](const std::string& key) {
    if (key == "snapshot" || key == "nodes" || key == "traceEvents")
      refuse("it has \"" + key + '"');
    reader.set_section(key.substr(0, 80));
    if (key == "head") {
      if (!nodes.all().empty()) reader.fail(Kind::malformed, "the section occurs twice");
      const json::Value head = parser.read(reader);
      if (json::number_or(head["selfSize"], -1) == -1) refuse("it has no \"selfSize\"");
      nodes.add_tree(head);
    } else if (key == "samples") {
      for (const json::Value sample : json::array_of(parser.read(reader), key)) {
        sampled_ids.push_back(json::number_or(sample["nodeId"], -1));
      }
    } else {
      json::skip_value(reader);
    }
    reader.set_section("");
  });
  if (nodes.all().empty()) refuse("there is no \"head\" section");
  if (!json::at_end(reader)) reader.fail(Kind::malformed, "there is text after the profile");

  for (const double id : sampled_ids) {
    // Node writes some samples of stacks that are not in the tree.
    if (ProfileNodes::Node* node = nodes.find(id)) node->self += {.count = 1, .live_count = 1};
  }
  SampledStacks result;
  nodes.append_to(result);
  return result;
}

}  // namespace

bool is_heap_profile(ByteReader& reader) {
  return json::start_passes(reader, [](ByteReader& start) {
    const std::string key = json::seek_key(start, {"head", "samples", "snapshot", "nodes"});
    // A snapshot's samples are numbers.
    return key == "head" ||
           (key == "samples" && json::accept(start, '[') && json::peek(start) == '{');
  });
}

SampledStacks read_heap_profile(ByteReader& reader) {
  return json::read_document(reader, read_heap_profile_text);
}

}  // namespace heapsnap

#include <algorithm>
#include <set>
#include <string>

#include "heapsnap/paths.hpp"

namespace heapsnap {
namespace {

constexpr std::size_t kStepsAtEachEnd = 15;

// Backslashes and ampersands start Graphviz's own escapes, so those are escaped as well.
std::string dot_text(std::string_view text) {
  constexpr std::size_t kLongestDotText = 60;
  std::string result;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (result.size() >= kLongestDotText && (byte & 0xC0) != 0x80) return result + "…";
    if (c == '"' || c == '\\') result += '\\';
    result += byte < 0x20 || byte == 0x7F ? ' ' : c;
    if (c == '&') result += "amp;";
  }
  return result;
}

class DotWriter {
 public:
  void add(const RetainerPath& path) {
    std::string from = "root";
    const std::size_t count = path.steps.size();
    const bool is_long = path.skipped_steps != 0 || count > 2 * kStepsAtEachEnd + 1;
    const std::size_t first = std::min(kStepsAtEachEnd, count / 2);
    for (std::size_t i = 0; i < count; ++i) {
      const bool skips = is_long && i == first;
      if (skips) i = count - std::min(kStepsAtEachEnd, count - first);
      const PathStep& step = path.steps[i];
      const std::string to = "n" + std::to_string(raw(step.index));
      std::string label = dot_text(step.name) + "\\n@" + std::to_string(step.id);
      const bool is_end = i + 1 == path.steps.size();
      if (is_end && path.count > 1) label += " and " + std::to_string(path.count - 1) + " more";
      add_line(to, label, is_end ? ", style=bold" : "");
      add_line(
          from.append(" -> ").append(to),
          skips ? std::to_string(i - first + 1 + path.skipped_steps) + " steps" : edge_label(step),
          skips ? ", style=dashed" : "");
      from = to;
    }
  }

  std::string text() const {
    return "digraph retainers {\n  node [shape=box];\n  root [label=\"(root)\"];\n" + body_ + "}\n";
  }

 private:
  static std::string edge_label(const PathStep& step) {
    if (!step.weak_map) return dot_text(step.edge);
    return "WeakMap: key @" + std::to_string(step.weak_map->key_id) + ", table @" +
           std::to_string(step.weak_map->table_id);
  }

  void add_line(const std::string& subject, const std::string& label, const char* style) {
    const std::string line = "  " + subject + " [label=\"" + label + "\"" + style + "];\n";
    if (written_.insert(line).second) body_ += line;
  }

  std::set<std::string> written_;
  std::string body_;
};

}  // namespace

std::string Paths::to_dot() const {
  DotWriter writer;
  for (const RetainerPath& path : paths) writer.add(path);
  return writer.text();
}

}  // namespace heapsnap

// Which parts of which names are a program's data. Engines put values and names in one table of
// strings, so each rule is about one use of a string.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_set>

#include "graph/string_interner.hpp"
#include "heapsnap/graph.hpp"

namespace heapsnap {

/// Gives each distinct text a token. Tokens are numbered in the order of their first use, so they
/// owe nothing to the text, and there is no hash to test a guess against.
class Tokens {
 public:
  Tokens();
  Tokens(const Tokens&) = delete;
  Tokens& operator=(const Tokens&) = delete;

  std::string of(std::string_view text);
  std::size_t count() const { return texts_.size(); }

 private:
  std::string prefix_;  // random, so that tokens from separate runs do not seem equal
  StringPool texts_;
  StringInterner interner_{texts_};
};

class RedactionRules {
 public:
  /// `scripts` are the names of the graph's scripts.
  RedactionRules(Tokens& tokens, bool hide_names, bool is_ark,
                 std::unordered_set<std::string_view> scripts);

  std::string node_name(NodeType type, std::string_view name);
  std::string edge_name(EdgeType type, std::string_view name);
  std::string function_name(std::string_view name);
  std::string script_name(std::string_view name);

 private:
  std::string value(NodeType type, std::string_view text);
  std::string class_name(NodeType type, std::string_view name);
  std::string weak_map_edge(std::string_view name);
  std::string without_urls(std::string_view name);
  std::string hide_from(std::string_view name, std::size_t start);

  Tokens& tokens_;
  bool hide_names_;
  bool is_ark_;
  std::unordered_set<std::string_view> scripts_;
};

}  // namespace heapsnap

// Which parts of which names are a program's data. Engines put values and names in one table of
// strings, so each rule is about one use of a string.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "analysis/rewrite/name_survey.hpp"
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
  /// `text` with an ellipsis in place of each token.
  std::string elided(std::string text) const;
  std::size_t count() const { return texts_.size(); }

 private:
  std::string prefix_;  // random, so that tokens from separate runs do not seem equal
  StringPool texts_;
  StringInterner interner_{texts_};
};

/// What is replaced. Each level includes those before it.
enum class Hidden : std::uint8_t { values, places, names };

class RedactionRules {
 public:
  /// The graph and the tokens must outlive the rules.
  RedactionRules(const Graph& graph, Tokens& tokens, Hidden hidden, Task& task);

  bool hides_names() const { return hidden_ == Hidden::names; }

  std::string node_name(NodeType type, std::string_view name);
  std::string edge_name(EdgeType type, std::string_view name);
  std::string function_name(std::string_view name);
  std::string script_name(std::string_view name);

 private:
  std::string value(NodeType type, std::string_view text);
  std::string class_name(NodeType type, std::string_view name);
  std::string weak_map_edge(std::string_view name);
  std::string embedders_name(std::string_view name);
  std::string own_name(std::string_view name);
  std::string without_urls(std::string_view name);
  std::string place(std::string_view url);
  std::string symbol(std::string_view name, std::size_t start);
  std::string hide_from(std::string_view name, std::size_t start);

  Tokens& tokens_;
  Hidden hidden_;
  bool is_ark_;
  NameSet scripts_;
  NameSet string_tags_;
};

}  // namespace heapsnap

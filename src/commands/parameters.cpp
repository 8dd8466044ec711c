#include "commands/parameters.hpp"

#include <algorithm>

namespace heapsnap::commands {

std::string_view to_string(Kind kind) {
  switch (kind) {
    case Kind::flag: return "flag";
    case Kind::text: return "text";
    case Kind::count: return "count";
    case Kind::size: return "size";
    case Kind::number: return "number";
    case Kind::input: return "input";
    case Kind::output: break;
  }
  return "output";
}

std::string Parameter::label() const {
  if (is_positional) return std::string(metavar);
  std::string text = "--" + std::string(name);
  std::ranges::replace(text, '_', '-');
  return text;
}

Parameter Parameter::times(std::size_t at_least, std::size_t at_most) const {
  Parameter changed = *this;
  changed.least = at_least;
  changed.most = at_most;
  return changed;
}

Parameter Parameter::since(int first_release) const {
  Parameter changed = *this;
  changed.release = first_release;
  return changed;
}

Parameter Parameter::with_letter(char short_flag) const {
  Parameter changed = *this;
  changed.letter = short_flag;
  return changed;
}

Parameter Parameter::one_of(std::vector<std::string_view> names) const {
  Parameter changed = *this;
  changed.choices = std::move(names);
  return changed;
}

Parameter Parameter::writing(OutputKind what) const {
  Parameter changed = *this;
  changed.output_kind = what;
  return changed;
}

Parameters::Parameters(std::initializer_list<Parameters> parts) {
  for (const Parameters& part : parts) all.insert(all.end(), part.all.begin(), part.all.end());
}

}  // namespace heapsnap::commands

#include "service/notes.hpp"

#include <map>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"

namespace jostle::service {

std::vector<std::string> notes_of(std::span<const finding::Report> parts) {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> texts;
  std::map<std::string, std::vector<std::string>> operations;
  for (const finding::Report& part : parts) {
    for (const std::string& note : part.notes) {
      std::vector<std::string>& names = operations[note];
      if (names.empty()) texts.push_back(note);
      // The parts of one operation follow each other.
      std::string name = visible(part.fixtures.front().name);
      if (names.empty() || names.back() != name) names.push_back(std::move(name));
    }
  }
  for (std::string& note : texts) {
    const std::vector<std::string>& names = operations[note];
    note =
        formatted("{}: {}", names.size() > most_named ? counted(names.size(), "operation") : joined(names, ", "), note);
  }
  return texts;
}

}  // namespace jostle::service

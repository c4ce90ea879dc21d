#include "service/notes.hpp"

#include <map>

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
      add_once(texts, note);
      add_once(operations[note], visible(part.fixtures.front().name));
    }
  }
  // A rule of comparison is for the whole service, and need not apply to each operation.
  std::erase_if(texts, [](const std::string& note) { return note.ends_with("matched nothing in the output"); });
  // It is advice about a fixture, which nobody has written here.
  std::erase_if(texts, [](const std::string& note) { return note.starts_with("no string was found that takes"); });
  // It sends the user to a command that has run already.
  std::erase_if(texts, [](const std::string& note) { return note.ends_with("`jostle fuzz` looks for the edit"); });
  for (std::string& note : texts) {
    const std::vector<std::string>& names = operations[note];
    note =
        formatted("{}: {}", names.size() > most_named ? counted(names.size(), "operation") : joined(names, ", "), note);
  }
  return texts;
}

}  // namespace jostle::service

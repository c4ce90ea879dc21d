#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jostle::learn {

namespace lexicon {
class Index;
}

struct WordSources {
  std::vector<std::string> command;  ///< Empty for a function or a running server.
  std::string cwd;                   ///< Where the command runs, if not here.
  std::vector<std::string> paths;    ///< More files or folders, relative to our own working directory.
};

/// The member names and values that a program's files mention. Nothing is run, and the same files give the same words.
class Words {
 public:
  /// Throws Error if one of the `paths` cannot be read. Whatever cannot be found from the command is left out.
  explicit Words(const WordSources& sources);

  /// Names for one object, the likeliest first, without those in `own`: its members' names and the name that it stands
  /// under. `others` are the document's other names. Linear in the size of the sources.
  std::vector<std::string> names_near(std::span<const std::string> own, std::span<const std::string> others,
                                      std::size_t most) const;

  /// Other values for a member, the likeliest first. They and `value` are JSON texts: strings for a string, numbers for
  /// a number, and none for anything else.
  std::vector<std::string> values_near(std::string_view name, std::string_view value, std::size_t most) const;

  /// What was read, in that order.
  std::vector<std::string> files() const;

 private:
  std::shared_ptr<const lexicon::Index> index_;
};

}  // namespace jostle::learn

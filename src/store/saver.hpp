#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "finding/finding.hpp"
#include "finding/setup.hpp"
#include "store/finding_folder.hpp"

namespace jostle::store {

/// What one run does to a findings folder, which other runs may share. Every failure is an Error.
class Saver {
 public:
  Saver(std::string findings_folder, finding::Setup setup)
      : findings_folder_(std::move(findings_folder)), setup_(std::move(setup)) {}

  /// Cleans up after killed runs.
  void tidy() const;

  /// Makes the finding the newest input of its id, and returns its folder. It keeps the inputs that are there, except
  /// the one that this run saved before.
  std::string save(const finding::Finding& finding);

  /// Undoes this run's saves of the id.
  void withdraw(const std::string& id);

  /// For the end of the run: drops the older copies of the inputs that it saved, which withdraw() would have needed.
  void finish() const;

 private:
  struct OwnSave {
    std::string digest;
    std::string stamp;                ///< Tells it from another run's save of the same input.
    std::filesystem::path displaced;  ///< Where the input now is that was the newest before.
  };

  FindingFolder folder_of(const std::string& id) const;

  std::string findings_folder_;
  finding::Setup setup_;
  std::map<std::string, OwnSave> saves_;
};

}  // namespace jostle::store

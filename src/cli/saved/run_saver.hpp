#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "store/saver.hpp"

namespace jostle::cli {

/// Saves findings as they are confirmed, so that a killed run loses none. A failure to save does not end the run:
/// the report still has the findings.
class RunSaver {
 public:
  /// Throws Error if the path cannot be a folder, so that this shows before the run and not after it.
  RunSaver(const std::string& findings_folder, const finding::Setup& setup);

  /// Also gives the finding its folder and its curl line.
  void save(finding::Finding& finding);
  void withdraw(const finding::Finding& finding);

  /// For the end of the run. Says on stderr what has gone wrong.
  void finish();

 private:
  void attempt(std::string_view consequence, const std::function<void()>& work);

  target::Spec target_;
  store::Saver saver_;
  store::Saver flaky_saver_;
  std::map<std::string_view, std::string> problems_;
};

}  // namespace jostle::cli

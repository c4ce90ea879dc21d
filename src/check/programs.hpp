#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "check/settings.hpp"
#include "target/spec.hpp"

namespace jostle::check {

/// Owns the targets of the tested program and of those that it must agree with.
class Programs {
 public:
  /// The other commands are started for each case, in the same folder as the tested one. An empty `name` is made
  /// from the spec. Throws Error for contradictory settings.
  Programs(const target::Spec& tested, std::span<const std::vector<std::string>> against, const std::string& name,
           const os::Stop* stop);

  const std::vector<Program>& list() const { return list_; }

 private:
  void add(std::string name, std::unique_ptr<target::Target> target);

  std::vector<std::unique_ptr<target::Target>> targets_;
  std::vector<Program> list_;
};

/// The URL's path, or the command's words without what depends on where the project is checked out.
std::string program_name(const target::Spec& spec);

/// The spec with paths inside the working directory made relative to it, so that it works in another checkout.
target::Spec portable(target::Spec spec);
std::vector<std::string> portable(std::vector<std::string> command);

}  // namespace jostle::check

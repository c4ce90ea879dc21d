#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "os/stop.hpp"
#include "target/spec.hpp"
#include "target/target.hpp"

namespace jostle::target {

struct Program {
  std::string name;  ///< Part of every finding's id.
  Target* target;
  /// What the first release called it, which is part of the ids that users accepted then. Empty for the same name.
  std::string former_name;
};

/// The first program's traits, with the limits of all. There must be one.
Traits common_traits(std::span<const Program> programs);

/// Owns the targets of the tested program and of those that it must agree with.
class Programs {
 public:
  /// The other commands are started for each case, in the same folder as the tested one. An empty `name` is made
  /// from the spec. Throws Error for contradictory settings.
  Programs(const Spec& tested, std::span<const std::vector<std::string>> against, const std::string& name,
           const os::Stop* stop);

  const std::vector<Program>& list() const { return list_; }

 private:
  void add(std::string name, std::unique_ptr<Target> target);

  std::vector<std::unique_ptr<Target>> targets_;
  std::vector<Program> list_;
};

/// Variables are left as they are: they may hold a secret.
std::string url_path(const Spec& spec);

/// The URL's path, after its method unless that is POST; or the command's words without what depends on where the
/// project is checked out.
std::string program_name(const Spec& spec);

/// The spec with paths inside the working directory made relative to it, so that it works in another checkout.
Spec portable(Spec spec);
std::vector<std::string> portable(std::vector<std::string> command);

}  // namespace jostle::target

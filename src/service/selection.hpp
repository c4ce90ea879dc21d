#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jostle::service {

/// `--operation` and `--skip-operation`. In a pattern, `*` is any text.
struct Selection {
  std::vector<std::string> only;
  std::vector<std::string> skip;

  bool includes(std::string_view name) const;
  /// Whether `--operation` has it without a `*`. The user then knows what it does, and wants it all the same.
  bool names_in_full(std::string_view name) const;
  /// Such an operation is never sent a request, not even for the sake of another.
  bool skips(std::string_view name) const;

  /// Throws Error for a pattern that matches none of the names, and if none is left.
  void check(std::span<const std::string> names) const;
};

}  // namespace jostle::service

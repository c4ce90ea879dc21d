#pragma once

#include <functional>
#include <string>

#include "api_description/description.hpp"

namespace jostle::service {

/// How the paths of a description join `--url`.
class BasePath {
 public:
  /// Throws Error if the URL has a variable that is not set.
  explicit BasePath(const std::string& url);

  /// A path in `--url` takes the place of the document's base path, and is not repeated for a recorded one.
  std::string target_for(const api_description::Operation& operation, const std::string& target) const;

  /// A server on a developer's machine often lacks the base path that a proxy adds. Until an operation has been found,
  /// `exists` is asked with and without that.
  void settle(const api_description::Operation& operation, const std::function<bool()>& exists);

 private:
  std::string own_;  ///< The URL's path, without a final slash.
  bool adds_base_ = true;
  bool is_settled_ = false;
};

}  // namespace jostle::service

#pragma once

#include <string>
#include <vector>

#include "api_description/description.hpp"

namespace jostle::api_description {

struct ReadOptions {
  std::vector<std::string> refs;  ///< `--ref`.

  /// `--url`. Of a recording with several hosts, the requests to this one are kept. If it has none to it, those to the
  /// host that was sent the most JSON are.
  std::string url;
};

/// Reads OpenAPI 2.0 to 3.1 in JSON or YAML, a HAR or curl commands, whichever the file holds. About linear in its
/// size. Nothing is downloaded. Throws Error with the place if it is none of these, is malformed or has no operation.
Description read_description(const std::string& path, const ReadOptions& options = {});

/// The same for a text, as if the file had it.
Description parse_description(std::string text, const std::string& path, const ReadOptions& options = {});

}  // namespace jostle::api_description

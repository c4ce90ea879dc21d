#pragma once

#include <string>

#include "finding/finding.hpp"
#include "target/script.hpp"

namespace jostle::store {

/// How the user's own address and headers are written in a shell line.
struct CurlWords {
  std::string start;  ///< The address up to a step's target, as a shell word.
  std::string query;  ///< Its own query without the `?`, likewise. It may be empty.
  std::string headers;
  bool has_content_type = false;
};

/// The commands that make what a saved finding needs, send its input, and go on to the request that shows the failure.
/// They take ids from replies with jq.
std::string curl_commands(const finding::Finding& finding, const target::Script& script, const CurlWords& words);

}  // namespace jostle::store

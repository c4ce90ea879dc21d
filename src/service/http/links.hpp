#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "api_description/description.hpp"
#include "target/script.hpp"

namespace jostle::service {

/// A value of one operation that another is known to take.
struct KnownLink {
  std::size_t producer;
  target::Fill::From from;
  std::string pointer;
  bool is_stated;  ///< By the document. Otherwise a recording had the same value in both places.
};

/// By the operation that takes it, and the parameter's name or the member's pattern.
using KnownLinks = std::map<std::pair<std::size_t, std::string>, std::vector<KnownLink>>;

KnownLinks links_in(const api_description::Description& description);

}  // namespace jostle::service

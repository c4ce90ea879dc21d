#pragma once

#include <string_view>
#include <vector>

#include "json/edit.hpp"

namespace jostle::learn {

struct Refusal {
  const json::Document* document;  ///< The case that was refused.
  json::TokenId changed;           ///< The value that was changed or added last, or the container after a removal.
  std::string_view message;        ///< What the program said, as text or JSON. The first 8 KiB are read.
};

/// The cases that the message suggests, as edits of the document: the likeliest first, and at most 64. Each is valid
/// JSON, and takes only short identifiers and numbers from the message. At worst linear in the document for each word.
std::vector<json::Edits> repairs_for(const Refusal& refusal);

}  // namespace jostle::learn

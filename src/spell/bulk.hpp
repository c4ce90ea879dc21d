#pragma once

#include <optional>

#include "json/edit.hpp"

namespace jostle::spell {

/// The edits with each padding or run of zeros of at least 256 bytes cut to this part of its size, from 0 to 1. They
/// still keep the value. Nothing if they have none.
std::optional<json::Edits> with_less_bulk(const json::Document& document, json::Edits edits, double part);

}  // namespace jostle::spell

#pragma once

#include <string_view>

#include "json/fresh_value.hpp"
#include "json/writer.hpp"
#include "store/fields.hpp"
#include "target/script.hpp"

namespace jostle::store {

std::string_view name_of(json::FreshForm form);

/// Throws Error for an unknown name.
json::FreshForm read_fresh_form(const Field& in);

void write_script(json::Writer& out, const target::Script& script);

/// Throws Error for one that is malformed.
target::Script read_script(const Field& in);

}  // namespace jostle::store

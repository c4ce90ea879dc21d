#pragma once

#include "json/writer.hpp"
#include "store/fields.hpp"
#include "target/script.hpp"

namespace jostle::store {

void write_script(json::Writer& out, const target::Script& script);

/// Throws Error for one that is malformed.
target::Script read_script(const Field& in);

}  // namespace jostle::store

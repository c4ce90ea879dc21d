#pragma once

#include "json/document.hpp"
#include "json/writer.hpp"
#include "target/spec.hpp"

namespace jostle::store {

/// Writes one object, whose members are the options that differ from their defaults. It never holds a header's value.
void write_spec(json::Writer& out, const target::Spec& spec);

/// Reads that object. Throws Error that names the member at fault; the caller adds the file's name.
target::Spec read_spec(const json::Document& document, json::TokenId object);

}  // namespace jostle::store

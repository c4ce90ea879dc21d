#pragma once

#include "api_description/recording/recording.hpp"
#include "schema/schema.hpp"

namespace jostle::api_description {

/// An HTTP Archive, 1.1 or 1.2. Throws Error with the place if an entry has no method or URL.
Recording read_har(const schema::File& file);

}  // namespace jostle::api_description

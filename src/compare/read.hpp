#pragma once

#include <string>
#include <string_view>

#include "compare/comparison.hpp"

namespace jostle::compare {

Result read_output(OutputKind kind, std::string_view output);

/// For a result with a problem: which --output would fit it.
std::string output_advice(const Result& result);

}  // namespace jostle::compare

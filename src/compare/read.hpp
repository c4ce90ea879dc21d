#pragma once

#include <string>
#include <string_view>

#include "compare/comparison.hpp"

namespace jostle::compare {

Result read_output(OutputKind kind, std::string_view output);

/// The same, but a document may point into the output, which must outlive it.
Result read_output_in_place(OutputKind kind, const std::string& output);

/// For a result with a problem: which --output would fit it.
std::string output_advice(const Result& result);

}  // namespace jostle::compare

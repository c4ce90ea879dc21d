#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "base/text.hpp"
#include "compare/comparison.hpp"

namespace jostle::compare {
namespace {

constexpr auto output_kind_names =
    std::to_array<std::string_view>({"json", "jsonl", "text", "unordered-lines", "none"});

}  // namespace

std::string_view name_of(OutputKind kind) { return output_kind_names.at(static_cast<std::size_t>(kind)); }

OutputKind parse_output_kind(std::string_view name) {
  const auto* const found = std::ranges::find(output_kind_names, name);
  if (found == output_kind_names.end())
    fail("expected json, jsonl, text, unordered-lines or none, not '{}'", visible(name));
  return static_cast<OutputKind>(found - output_kind_names.begin());
}

}  // namespace jostle::compare

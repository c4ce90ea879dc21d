#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "json/edit.hpp"

// The least form of one edit. `fails` says whether the failure stays when some edits replace it.
namespace jostle::shrink {

/// Most failures need no more, so sizes up to this are tried first.
inline constexpr std::size_t few_bytes = 16;

using EditsFail = std::function<bool(const json::Edits&)>;

/// The shortest prefix of the splice's text that fails, from `least` bytes up.
json::Splice shortest_prefix(const json::Splice& splice, std::size_t least, const EditsFail& fails);

/// Divides the splice again and again, and returns the pieces that are needed, as one splice.
json::Splice needed_pieces(const json::Document& document, const json::Splice& whole,
                           const std::function<json::Edits(const json::Splice&)>& divide, const EditsFail& fails);

json::Splice least_whitespace(const json::Splice& splice, const EditsFail& fails);

/// The shortest period, or plain padding if only its amount matters.
json::Edit least_alignment(const json::Document& document, json::Align align, const EditsFail& fails);

/// Spaces that make the document, or else its longest line, no longer than in `failing`, and that fail too. They go
/// into the line of the offset `near`, or into the longest.
std::optional<json::Splice> same_length_padding(const json::Document& document, std::string_view failing,
                                                json::Offset near, const EditsFail& fails);

}  // namespace jostle::shrink

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "json/compare.hpp"

// Values, whatever their spelling and member order. Every text here is valid JSON with no space around it.
namespace jostle::mutate {

inline constexpr std::uint32_t any_depth = json::max_document_bytes;

inline json::Kind kind_of(std::string_view text) {
  switch (text.front()) {
    case 'n': return json::Kind::null;
    case 't':
    case 'f': return json::Kind::boolean;
    case '"': return json::Kind::string;
    case '[': return json::Kind::array;
    case '{': return json::Kind::object;
    default: return json::Kind::number;
  }
}

/// Parses a mutant or a part of one, at any depth. Throws Error, with the name, if it is not JSON.
json::Document parse_mutant(std::string_view text, std::string_view name = "a mutant");

bool same_value(json::Value left, json::Value right);
bool same_value(json::Value left, std::string_view right);

}  // namespace jostle::mutate

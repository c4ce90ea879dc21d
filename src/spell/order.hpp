#pragma once

#include <functional>
#include <span>

#include "json/edit.hpp"

namespace jostle::spell {

/// Puts the values of one object's members in a new order.
using Arrangement = std::function<void(const json::Document&, std::span<json::TokenId> values)>;

void reorder(const json::Document& document, const Arrangement& arrange, const json::EditSink& out);

/// By length in bytes, and then by code point.
void by_length(const json::Document& document, std::span<json::TokenId> values);

/// The order of a JavaScript object: names that are array indices first, ascending.
void indices_first(const json::Document& document, std::span<json::TokenId> values);

}  // namespace jostle::spell

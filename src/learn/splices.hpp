#pragma once

#include <string>
#include <string_view>

#include "json/edit.hpp"

// Single changes of a document's value. Each `value` is JSON text, and each name is unescaped.
namespace jostle::learn {

/// `"name":value`.
std::string member_text(std::string_view name, std::string_view value);

json::Splice replacing(const json::Document& document, json::TokenId token, std::string_view value);

/// Gives an object a last member, or replaces the value of the one with that name.
json::Splice setting(const json::Document& document, json::TokenId object, std::string_view name,
                     std::string_view value);

/// Gives an array a last element, or an object the members that the text lists.
json::Splice appending(const json::Document& document, json::TokenId container, std::string_view entries);

}  // namespace jostle::learn

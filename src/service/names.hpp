#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

// Reading the names of members, parameters and paths.
namespace jostle::service {

using NameWords = std::vector<std::string>;

/// In lower case: `customerID`, `customer_id` and `customer-id` have the same two.
NameWords words_in_name(std::string_view name);

/// What a word's singular and plural have in common.
std::string stem_of(std::string word);

/// The stems of the name's words, with nothing between them.
std::string stems_in_name(std::string_view name);

bool has_any_word(const NameWords& words, std::initializer_list<std::string_view> wanted);

bool names_a_birth(std::string_view name);

/// Whether it has a word such as `delete` or `reset`.
bool names_a_change(std::string_view name);

}  // namespace jostle::service

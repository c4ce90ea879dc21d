#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "api_description/description.hpp"
#include "json/pointer.hpp"
#include "target/script.hpp"

// Values for parameters and ids that no operation makes. All are JSON.
namespace jostle::service {

/// Its example, or an ordinary value of its schema.
std::string value_for(const api_description::Parameter& parameter);

/// Whether an `enum` or a `const` applies.
bool takes_listed_values(const schema::Schema& schema, const json::Pointer& place);
bool takes_listed_values(const api_description::Parameter& parameter);

/// A fill whose values are valid for it, and name nothing that exists. Nothing if it has too few values.
std::optional<target::Fill> unused_values_for(const api_description::Parameter& parameter);

bool is_uuid(std::string_view value);

/// The values that stand for ids in a fixture. They are far from any that a server counts up to.
std::string stand_in_uuid(unsigned number);
std::string stand_in_number(unsigned number);

/// A fill that gives values like this one, which is its stand-in. `suits` says whether one is valid.
std::optional<target::Fill> fresh_fill_like(const std::string& value,
                                            const std::function<bool(const std::string&)>& suits);

/// Whether its form has so few values that one may name something which was there before.
bool may_be_taken(const target::Fill& fresh);

}  // namespace jostle::service

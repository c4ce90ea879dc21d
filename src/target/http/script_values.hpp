#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "target/http/endpoint.hpp"
#include "target/script.hpp"

// Reading the values of a script's fills from replies, and writing them into addresses. Each is a string or a number,
// as JSON.
namespace jostle::target {

std::optional<std::string> scalar_in(const std::string& json, std::string_view pointer);
std::optional<std::string> last_segment_of(std::string_view location);

/// The list without the objects in its outermost arrays that lack the value. Nothing if none has it.
std::optional<std::string> with_only_elements_of(const std::string& list, std::string_view value);

/// Nothing if a value would lead to another path, or end a header.
std::optional<Address> address_of(const Endpoint& endpoint, const Step& step, std::span<const std::string> values);

}  // namespace jostle::target

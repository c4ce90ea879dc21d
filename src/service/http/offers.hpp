#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "schema/schema.hpp"
#include "service/http/recipe.hpp"

// Which values of an operation's reply could name what it has made or listed.
namespace jostle::service {

/// Whether a name ends in a word such as `id`.
bool is_named_like_id(std::string_view name);

/// The stems of such a name without that word, or else all its stems.
std::string noun_in_name(std::string_view name);

/// Whether a body may name the operation's own resource so: `id`, `orderId` and the like.
bool is_own_id_name(const PathShape& shape, std::string_view name);

/// `id`, and such members of the schema's root. The schema may be null.
std::vector<std::string> own_id_names(const PathShape& shape, const schema::Schema* schema);

/// For a parameter or member with this name, the likeliest first. The operation must have worked.
std::vector<Supply> offers_of(const Catalogue& catalogue, std::size_t producer, std::string_view name);

/// The value at a pointer of its reply or its body, if there is one.
std::optional<Supply> offer_at(const Catalogue& catalogue, std::size_t producer, target::Fill::From from,
                               const std::string& pointer);

/// For Recipe::changing.
std::vector<std::string> changing_values(const std::string& reply, const std::string& next);

/// The id in a reply of an operation about this noun, as JSON. Empty if it shows none.
std::string id_in(const std::string& reply, const std::string& noun);

}  // namespace jostle::service

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// What a member's name suggests about its value. Names are read as words, so `parentId` is `parent_id`.
namespace jostle::mutate {

/// In lower case. There is at least one, which may be empty.
std::vector<std::string> words_of_name(std::string_view name);

/// The surest first.
enum class IdName : std::uint8_t {
  id,         ///< `id`, `_id`, `uuid`.
  label,      ///< `name`, `key`, `sku`.
  qualified,  ///< `user_id`, which may as well refer to an id.
  other,
};
IdName id_name_of(std::string_view name);

/// `parent`, `children`, `next`: it refers to a record like its own.
bool names_a_relative(std::string_view name);

/// `from`, `target`: it is one end of an edge.
bool names_an_end(std::string_view name);

/// Whether the name speaks of the list's entries, as `mesh` and `mesh_index` do of `meshes`.
bool names_entry_of(std::string_view name, std::string_view list);

/// What `min_size` and `max_size` have in common, and no third name. Empty for a name that has no counterpart.
std::string counterpart_key(std::string_view name);

}  // namespace jostle::mutate

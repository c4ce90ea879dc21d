#pragma once

#include "mutate/mutation.hpp"
#include "mutate/site.hpp"

// The functions behind the catalogue's rows. Each gets a mutation whose span is the site's value and whose text is
// empty, fills it in, and returns whether its variant applies there.
namespace jostle::mutate::make {

// formats/
inline constexpr std::size_t inner_json_variants = 60;
std::vector<std::string_view> numbered_variants(std::size_t count);  ///< "0", "1" and so on, up to that many.
bool valid_format(const Site& site, Mutation& out);
bool near_format(const Site& site, Mutation& out);
bool unix_time(const Site& site, Mutation& out);
bool inner_json(const Site& site, Mutation& out);
bool string_parts(const Site& site, Mutation& out);

// scalars.cpp
bool constant(const Site& site, Mutation& out);
bool off_by_one(const Site& site, Mutation& out);
bool negate(const Site& site, Mutation& out);
bool change_character(const Site& site, Mutation& out);
bool pad_string(const Site& site, Mutation& out);
bool long_string(const Site& site, Mutation& out);
bool quote_scalar(const Site& site, Mutation& out);
bool string_to_number(const Site& site, Mutation& out);

// structure.cpp
bool remove(const Site& site, Mutation& out);
bool append(const Site& site, Mutation& out);
bool duplicate(const Site& site, Mutation& out);
bool add_member(const Site& site, Mutation& out);
bool add_special_name(const Site& site, Mutation& out);
bool rename(const Site& site, Mutation& out);
bool change_case(const Site& site, Mutation& out);
bool reorder(const Site& site, Mutation& out);
bool copy_sibling(const Site& site, Mutation& out);
bool copy_cousin(const Site& site, Mutation& out);
bool nest_in_arrays(const Site& site, Mutation& out);
bool nest_in_objects(const Site& site, Mutation& out);
bool long_array(const Site& site, Mutation& out);

// corruptions.cpp
bool truncate(const Site& site, Mutation& out);
bool trailing_comma(const Site& site, Mutation& out);
bool missing_comma(const Site& site, Mutation& out);
bool leading_zero(const Site& site, Mutation& out);
bool single_quotes(const Site& site, Mutation& out);
bool unquoted_name(const Site& site, Mutation& out);
bool duplicate_member(const Site& site, Mutation& out);
bool insert_before(const Site& site, Mutation& out);
bool insert_in_string(const Site& site, Mutation& out);
bool insert_at_start(const Site& site, Mutation& out);
bool insert_at_end(const Site& site, Mutation& out);

}  // namespace jostle::mutate::make

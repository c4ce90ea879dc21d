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

// relations/reference_makers.cpp
bool other_id(const Site& site, Mutation& out);
bool close_cycle(const Site& site, Mutation& out);
bool close_cycle_in_list(const Site& site, Mutation& out);
bool close_cycle_by_member(const Site& site, Mutation& out);
bool reverse_edge(const Site& site, Mutation& out);
bool parent_id(const Site& site, Mutation& out);
bool missing_id(const Site& site, Mutation& out);
bool same_id(const Site& site, Mutation& out);
bool array_length(const Site& site, Mutation& out);
bool same_as_partner(const Site& site, Mutation& out);

// relations/shape_makers.cpp
bool keep_one(const Site& site, Mutation& out);
bool unwrap(const Site& site, Mutation& out);
bool repeat_first(const Site& site, Mutation& out);
bool repeat_last(const Site& site, Mutation& out);
bool repeat_with_new_id(const Site& site, Mutation& out);
bool copy_element(const Site& site, Mutation& out);
bool borrow_member(const Site& site, Mutation& out);
bool prefix_name(const Site& site, Mutation& out);
bool prefix_value(const Site& site, Mutation& out);
bool nest_record(const Site& site, Mutation& out);

// For makers that work out what the site's container gains. A name that is taken is not added.
bool append_value(const Site& site, std::string_view value, Mutation& out);
bool add_value(const Site& site, std::string_view name, std::string_view value, Mutation& out);

}  // namespace jostle::mutate::make

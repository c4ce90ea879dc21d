#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "json/addition.hpp"

// What enrichment can add to a fixture, and where.
namespace jostle::spell {

/// In the order in which they are tried. Those that programs refuse most come last, and get the tries that are left.
enum class Extra : std::uint8_t {
  characters,
  final_backslash,
  empty_container,
  copied_element,
  repeated_element,
  fraction,
  negative,
  schema_member  ///< Its offers come from outside.
};

/// The documents that spellings are tried on. Entries have one of their own, so that a copy stays equal to its element.
enum class Base : std::uint8_t { fixture, richer_values, more_entries, schema_members, richer_strings };

struct ExtraRow {
  Extra extra;
  Base base;
  std::string_view name;       ///< For a finding that needs it.
  std::string_view spellings;  ///< That are tried with it: names, between commas.
  bool suits_framing;          ///< Then deliveries and boundaries are tried with it too.
  bool is_in_strings = false;
};

std::span<const ExtraRow> extra_rows();

/// What is added at one place, and taken or refused as a whole.
using Offer = std::vector<json::Addition>;

/// These characters, as JSON writes them, for the end of each string that lacks them.
std::vector<Offer> offer_characters(const json::Document& fixture, std::span<const json::TokenId> strings,
                                    std::span<const std::string_view> characters);

/// Any other extra, for a bounded sample of the places that can have it. Linear.
std::vector<Offer> offer_extra(const json::Document& fixture, std::span<const json::TokenId> strings,
                               const ExtraRow& row);

}  // namespace jostle::spell

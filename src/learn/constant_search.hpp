#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "json/edit.hpp"
#include "mutate/places.hpp"

namespace jostle::learn {

/// Tries the constants of the code that a document was the first to reach, in that document: as values, and as names
/// of members. That code is where the program decided not to go further, and its constants say what would take it
/// there.
class ConstantSearch {
 public:
  /// One edit of an entry of the pool. It holds only numbers, and stays valid.
  struct Step {
    std::uint32_t entry = 0;
    json::TokenId place = 0;  ///< The object that gets the members, or the value that is replaced, by them if any.
    std::uint32_t names = 0;  ///< 0 for none.
    std::uint32_t value = 0;
  };

  ConstantSearch();

  /// For an entry whose last step has changed that value. The constants are JSON texts, in the order of the source.
  void add(std::uint32_t entry, const json::Document& document, json::TokenId changed, const mutate::Places& allowed,
           std::span<const std::string> constants);

  bool is_promising() const { return !waiting_.empty(); }

  /// The entries take turns. Nothing when each has had its own constants.
  std::optional<Step> next();

  /// Any constant that is known, at any place of the entry.
  std::optional<Step> draw(std::uint32_t entry, const json::Document& document, Random random) const;

  /// Threads may call these at once.
  json::Edits edits_of(const Step& step, const json::Document& document) const;

  /// Whether the value is not one of the code's, so that no client may give a member that type.
  static bool is_guess(const Step& step);

 private:
  /// Each change at each place, the first change at all places first.
  struct Series {
    std::vector<json::TokenId> places;
    std::vector<Step> changes;
    std::size_t taken = 0;
  };

  std::uint32_t value_for(const std::string& text);
  std::uint32_t names_for(std::vector<std::string> names);
  std::vector<std::uint32_t> values_for(std::span<const std::string> constants);
  std::vector<Step> member_changes(std::uint32_t entry, std::span<const std::uint32_t> constants);
  void queue(std::vector<json::TokenId> places, std::vector<Step> changes);

  std::deque<std::string> values_;
  std::map<std::string, std::uint32_t> value_numbers_;
  std::vector<std::uint32_t> names_of_value_;   ///< 0 unless it is a string.
  std::deque<std::vector<std::string>> names_;  ///< Unescaped.
  std::map<std::vector<std::string>, std::uint32_t> name_numbers_;
  std::deque<Series> waiting_;
};

}  // namespace jostle::learn

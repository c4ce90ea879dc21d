#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// New values that look like a given one, for a member that a server takes each value of only once.
namespace jostle::json {

/// A number has only the first form.
enum class FreshForm : std::uint8_t {
  same_length,  ///< With the same kind of character in each place.
  longer,       ///< It gains letters.
  last_digits,  ///< Only those change, as `INV-0042` may need.
};

struct FreshValue {
  std::string text;        ///< The new token.
  std::string mark;        ///< The part of its value that is new,
  std::string was;         ///< and what stood there.
  bool is_scarce = false;  ///< The form has only thousands of values, and not millions.
};

/// The value with this number, for a string or number token, in the token's spelling. Nothing if the form has
/// too few values, or they could name a real host.
std::optional<FreshValue> fresh_value(std::string_view token, FreshForm form, std::uint64_t number);

/// The same for what a case has made of a string token, which need not be JSON. The edit stays as it is, and there is
/// nothing if too little of the token is left beside it.
std::optional<FreshValue> fresh_edited_value(std::string_view edited, std::string_view token, FreshForm form,
                                             std::uint64_t number);

}  // namespace jostle::json

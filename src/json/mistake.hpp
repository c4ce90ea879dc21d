#pragma once

#include <cstdint>

namespace jostle::json {

/// What keeps a text from being parsed.
enum class Mistake : std::uint8_t {
  empty,
  utf16,
  utf32,
  bad_utf8,
  byte_order_mark,
  early_end,
  comment,
  single_quotes,
  curly_quotes,
  no_break_space,
  nan,
  infinity,
  plus_sign,
  leading_point,
  leading_zero,
  no_digit,
  python_literal,
  no_value,
  open_string,
  line_break,
  control_character,
  bad_escape,
  unpaired_surrogate,
  no_name,
  no_colon,
  open_array,
  open_object,
  trailing_comma,
  second_document,
  trailing_text,
  duplicate_member,
  too_deep,
  too_large,
};

}  // namespace jostle::json

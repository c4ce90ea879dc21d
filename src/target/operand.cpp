#include "target/operand.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "json/string.hpp"

namespace jostle::target {
namespace {

template <typename Number>
std::string number_in(std::string_view operand) {
  Number number = 0;
  std::memcpy(&number, operand.data(), sizeof number);
  return std::to_string(number);
}

}  // namespace

std::vector<std::string> constants_in(std::string_view operand) {
  std::vector<std::string> constants;
  const std::string_view text = operand.substr(0, operand.size() - (operand.ends_with('\0') ? 1 : 0));
  if (text.size() > 1 && std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; }))
    constants.push_back(json::quote(text));
  if (operand.size() == 2) constants.push_back(number_in<std::int16_t>(operand));
  if (operand.size() == 4) constants.push_back(number_in<std::int32_t>(operand));
  if (operand.size() == 8) constants.push_back(number_in<std::int64_t>(operand));
  return constants;
}

}  // namespace jostle::target

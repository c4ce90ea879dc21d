#include "shrink/order.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

namespace jostle::shrink {
namespace {

// A member is a letter, and the source has them in the order of the alphabet.
using Fault = std::function<bool(const std::string& order)>;

json::Reorder reorder_of(std::string_view order) { return {json::root, {order.begin(), order.end()}}; }

std::string letters_of(const json::Reorder& reorder) { return {reorder.values.begin(), reorder.values.end()}; }

EditsFail failing_if(const Fault& fault) {
  return [fault](const json::Edits& edits) { return fault(letters_of(std::get<json::Reorder>(edits.front()))); };
}

/// The pair that a finding would name, with a dot for a member between, or an empty string.
std::string blamed_pair(const json::Reorder& shrunk, const Fault& fault) {
  std::optional<Inversion> pair = swap_in(shrunk);
  if (!pair) pair = inversion_behind(shrunk, failing_if(fault));
  if (!pair) return "";
  return static_cast<char>(pair->first) + std::string(pair->needs_a_member_between ? "." : "") +
         static_cast<char>(pair->second);
}

/// Shrinks every order of six members that fails.
void expect_blame(const Fault& fault, const std::string& pair) {
  std::string order = "abcdef";
  while (std::ranges::next_permutation(order).found) {
    if (!fault(order)) continue;
    const json::Reorder shrunk = fewest_moves(reorder_of(order), failing_if(fault));
    ASSERT_TRUE(fault(letters_of(shrunk))) << order;
    ASSERT_EQ(blamed_pair(shrunk, fault), pair) << order << " became " << letters_of(shrunk);
  }
}

TEST(FewestMoves, BlamesThePairThatMatters) {
  for (const std::string pair : {"ba", "eb", "fa", "fe"})
    expect_blame([&](const std::string& order) { return order.find(pair[0]) < order.find(pair[1]); }, pair);
}

TEST(FewestMoves, BlamesNoMemberThatOnlyStandsBetweenThePair) {
  for (const std::string pair : {"b.a", "d.c", "e.d", "f.e"})
    expect_blame([&](const std::string& order) { return order.find(pair[0]) + 1 < order.find(pair[2]); }, pair);
}

TEST(FewestMoves, BlamesNoPairWhereOnlyAPositionMatters) {
  const Fault is_late = [](const std::string& order) { return order.find('a') >= 3; };
  expect_blame(is_late, "");
  EXPECT_EQ(letters_of(fewest_moves(reorder_of("fedcba"), failing_if(is_late))), "bcdaef");
}

}  // namespace
}  // namespace jostle::shrink

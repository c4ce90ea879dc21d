#include "json/fresh_value.hpp"

#include <gmock/gmock.h>

#include <set>

namespace jostle::json {
namespace {

using testing::MatchesRegex;

std::string fresh(std::string_view token, FreshForm form, std::uint64_t number = 123456789) {
  return fresh_value(token, form, number).value_or(FreshValue{"none"}).text;
}

TEST(FreshValue, KeepsTheForm) {
  EXPECT_THAT(fresh(R"("ABC-1234")", FreshForm::same_length), MatchesRegex(R"("[A-Z]{3}-[0-9]{4}")"));
  EXPECT_THAT(fresh(R"("123e4567-e89b-42d3-a456-4266141740af")", FreshForm::same_length),
              MatchesRegex(R"("123e4567-e89b-42d3-a456-42661[0-9]{7}")"));
  EXPECT_THAT(fresh(R"("té")", FreshForm::longer), MatchesRegex(R"("té[a-z]{5}")"));
  EXPECT_THAT(fresh(R"("")", FreshForm::longer), MatchesRegex(R"("[a-z]{5}")"));
  EXPECT_EQ(fresh(R"("té")", FreshForm::same_length), "none");
  EXPECT_EQ(fresh("2.5", FreshForm::same_length), "none");
}

TEST(FreshValue, CanKeepAPrefix) {
  const FreshValue value = fresh_value(R"("no. INV-0042")", FreshForm::last_digits, 7319).value_or(FreshValue{});
  EXPECT_EQ(value.text, R"("no. INV-7319")");
  EXPECT_EQ(value.mark, "INV-7319");
  EXPECT_EQ(value.was, "INV-0042");
  for (const char* other : {R"("INV-042")", R"("0042")", R"("INV-00000042")", R"("invoice")", "4200"})
    EXPECT_EQ(fresh(other, FreshForm::last_digits), "none");
}

TEST(FreshValue, KeepsTheSpelling) {
  EXPECT_THAT(fresh(R"("\u0061lice")", FreshForm::same_length), MatchesRegex(R"("\\u00[67][0-9a-f][a-z]{4}")"));
  EXPECT_THAT(fresh(R"("t\u00e9")", FreshForm::longer), MatchesRegex(R"("t\\u00e9[a-z]{5}")"));
  EXPECT_EQ(fresh("21.00", FreshForm::same_length, 5), "10000026.00");
  EXPECT_EQ(fresh("2.1e1", FreshForm::same_length, 5), "10000026.0e0");
}

TEST(FreshValue, NeverNamesAnotherRealHost) {
  for (const FreshForm form : {FreshForm::same_length, FreshForm::longer}) {
    EXPECT_THAT(fresh(R"("alice@shop.test")", form), MatchesRegex(R"("[a-z]+@shop\.test")"));
    EXPECT_THAT(fresh(R"("https://shop.test/items/chair")", form),
                MatchesRegex(R"("https://shop\.test/items/[a-z]+")"));
    for (const char* address : {R"("192.0.2.100")", R"("2001:db8::1234")", R"("shop.test:8080")"})
      EXPECT_EQ(fresh(address, form), "none");
  }
  EXPECT_EQ(fresh(R"("https://shop.test")", FreshForm::same_length), "none");
  EXPECT_THAT(fresh(R"("https://shop.test")", FreshForm::longer), MatchesRegex(R"("https://shop\.test/[a-z]+")"));
  EXPECT_THAT(fresh(R"("shop.test")", FreshForm::longer), MatchesRegex(R"("shop\.test\.[a-z]+\.example")"));
}

TEST(FreshValue, KeepsWhatFollowsTheLastLetter) {
  EXPECT_THAT(fresh(R"("ann_leeé/<&\n\ud83d\ude80")", FreshForm::same_length),
              MatchesRegex(R"("a[a-z]{2}_[a-z]{3}é/<&\\n\\ud83d\\ude80")"));
  EXPECT_EQ(fresh(R"("shop.testé/")", FreshForm::same_length), "none");
}

std::string fresh_edited(std::string_view edited, std::string_view token, FreshForm form, std::uint64_t number = 1) {
  return fresh_edited_value(edited, token, form, number).value_or(FreshValue{"none"}).text;
}

TEST(FreshValue, OfAnEditedValueKeepsTheEdit) {
  const auto of = [](std::string_view edited) { return fresh_edited(edited, R"("ann_lee")", FreshForm::same_length); };
  EXPECT_THAT(of(R"("\ud800ann_lee")"), MatchesRegex(R"("\\ud800a[a-z]{2}_[a-z]{3}")"));
  EXPECT_THAT(of(R"(["ann_lee"])"), MatchesRegex(R"(\["a[a-z]{2}_[a-z]{3}"])"));
  EXPECT_THAT(of(R"("ann\u0000_lee")"), MatchesRegex(R"("ann\\u0000_[a-z]{3}")"));
  EXPECT_THAT(of(R"("ann_le")"), MatchesRegex(R"("a[a-z]{2}_[a-z]{2}")"));
  EXPECT_THAT(fresh_edited(R"(" ann@shop.test")", R"("ann@shop.test")", FreshForm::longer),
              MatchesRegex(R"(" ann[a-z]{5}@shop\.test")"));
  EXPECT_NE(of(R"("ann_l")"), fresh_edited(R"("ann_l")", R"("ann_lee")", FreshForm::same_length, 2));
}

TEST(FreshValue, IsNotMadeOfAValueThatWasReplaced) {
  for (const FreshForm form : {FreshForm::same_length, FreshForm::longer}) {
    for (const char* edited : {R"("")", R"("a")", R"("ALICE")", "null", "\""})
      EXPECT_EQ(fresh_edited(edited, R"("alice")", form), "none") << edited;
    EXPECT_EQ(fresh_edited(R"("@shop.test")", R"("alice@shop.test")", form), "none");
    EXPECT_EQ(fresh_edited("-2041", "2041", form), "none");
  }
}

TEST(FreshValue, HasAMarkThatIsNoPartOfAWord) {
  constexpr std::string_view reply = R"({"customer_email":"","created_at":"","detail":"Input should be a valid name"})";
  for (std::uint64_t number = 0; number < 20'000; ++number) {
    const auto fresh = fresh_edited_value(R"("alic")", R"("alice")", FreshForm::same_length, number);
    ASSERT_EQ(reply.find(fresh.value().mark), std::string_view::npos) << fresh.value().mark;
  }
}

TEST(FreshValue, DoesNotRepeat) {
  std::set<std::string> values;
  for (std::uint64_t number = 0; number < 5000; ++number) {
    values.insert({fresh(R"("alice")", FreshForm::same_length, number), fresh(R"("a")", FreshForm::longer, number),
                   fresh("7", FreshForm::same_length, number)});
  }
  EXPECT_EQ(values.size(), 15'000U);
}

}  // namespace

}  // namespace jostle::json

#include "probe/spelling_source.hpp"

#include <gtest/gtest.h>

#include "json/parse.hpp"

namespace jostle::probing {
namespace {

using engine::Case;
using Fault = std::function<bool(const std::string& input)>;

Fault input_has(const std::string& part) {
  return [part](const std::string& input) { return input.find(part) != std::string::npos; };
}

/// One spelling of a small fixture, and a program that gives another result wherever it has its fault.
class OneSpelling {
 public:
  explicit OneSpelling(const std::string& name, Fault fault = input_has(""))
      : fault_(std::move(fault)),
        source_(fixture_, {{spell::Base::fixture, &origin_}}, scope_,
                {spell::Recipe{spell::select(std::vector{name}, {})}}),
        whole_(source_.expand(source_.next(0).value())) {}

  const SpellingSource& source() const { return source_; }
  const Case& whole() const { return whole_; }

  Case shrunk() const {
    EXPECT_TRUE(run(whole_).failed());
    return source_.shrink(whole_, [&](const Case& one) { return run(one).failed(); }, shrink::Budget(1000));
  }

  finding::Finding finding(bool is_shrunk = true) const {
    const Case failing = is_shrunk ? shrunk() : whole_;
    const oracle::Verdict verdict = run(failing);
    finding::Finding finding{.is_shrunk = is_shrunk, .rarity = source_.cause_of(failing, verdict).rarity};
    source_.describe(failing, verdict, finding);
    source_.run_for_details(failing, verdict, [&](const Case& one) { return run(one); }, finding);
    return finding;
  }

 private:
  oracle::Verdict run(const Case& one) const {
    return {.outcome = fault_(one.trial().input.bytes) ? oracle::Outcome{"changed"} : oracle::Outcome::passed};
  }

  engine::Fixture fixture_{"in.json", 1, {json::parse(R"({"id":7,"type":"a b<c","price":2.5,"tags":[]})", "in.json")}};
  engine::Origin origin_{&fixture_.document()};
  spell::Scope scope_ = spell::make_scope({}, {});
  Fault fault_;
  SpellingSource source_;
  Case whole_;
};

TEST(SpellingRarity, AnIntegerWithAPointIsUnusualOnlyIfItIsRefused) {
  const OneSpelling spelling("point-zero", input_has("7.0"));
  const auto rarity = [&](oracle::Outcome outcome) {
    return spelling.source().cause_of(spelling.shrunk(), {outcome}).rarity;
  };
  EXPECT_EQ(rarity(oracle::Outcome::rejected), Rarity::unusual);
  EXPECT_EQ(rarity(oracle::Outcome{"changed"}), Rarity::everyday);
}

TEST(SpellingRarity, IsThatOfWhatShrinkingLeaves) {
  const auto rarity = [](const std::string& spelling, const Fault& fault) {
    return OneSpelling(spelling, fault).finding().rarity;
  };
  EXPECT_EQ(rarity("zeros-400", input_has("2.5" + std::string(5, '0'))), Rarity::everyday);
  EXPECT_EQ(rarity("zeros-400", input_has("2.5" + std::string(20, '0'))), Rarity::unusual);
  EXPECT_EQ(rarity("zeros-400", input_has("2.5" + std::string(309, '0'))), Rarity::extreme);
  EXPECT_EQ(rarity("zeros-400", [](const std::string& input) { return input.size() > 500; }), Rarity::everyday);
  EXPECT_EQ(rarity("airy", input_has("\n")), Rarity::unusual);  // Before the document.
  EXPECT_EQ(rarity("newline-after", input_has(",\n")), Rarity::everyday);
  EXPECT_EQ(rarity("newline-after", input_has(":\n")), Rarity::unusual);
  EXPECT_EQ(rarity("space-before", input_has(" :")), Rarity::everyday);
  EXPECT_EQ(rarity("space-before", input_has(" ,")), Rarity::unusual);
  EXPECT_EQ(rarity("value-letters", input_has("\\u0061")), Rarity::unusual);
  EXPECT_EQ(rarity("mix-dense", [](const std::string& input) { return input.find('[') < input.find(":7"); }),
            Rarity::everyday);
}

TEST(SpellingRarity, AnEverydayFormOfTheSameTokenIsShownInstead) {
  const finding::Finding number = OneSpelling("exponent", [](const std::string& input) {
                                    return input.find(":7,") == std::string::npos;
                                  }).finding();
  EXPECT_EQ(number.changes.at(0).after, "7.0");
  EXPECT_EQ(number.rarity, Rarity::everyday);
  const finding::Finding string = OneSpelling("value-punctuation", input_has("\\u00")).finding();
  EXPECT_EQ(string.changes.at(0).after, R"("a b\u003cc")");
  EXPECT_EQ(string.rarity, Rarity::everyday);
}

TEST(SpellingRarity, TheCommonestIsDiagnosedFirst) {
  const auto turn = [](const std::string& name) {
    const OneSpelling one(name);
    return one.source().order_of(one.whole().id);
  };
  EXPECT_LT(turn("long-line-64k"), turn("key-letters"));
  EXPECT_LT(turn("mix-dense"), turn("zeros-400"));
}

TEST(Padding, NamesTheMemberThatComesTooLateButNoneForALimitOfLength) {
  const auto change = [](const Fault& fault) { return OneSpelling("long-line-4k", fault).finding().changes.at(0); };
  const finding::Change late = change([](const std::string& input) { return input.find("type") > 1000; });
  EXPECT_EQ(late.pointer, "/type");
  EXPECT_TRUE(late.remark.starts_with("ends up too far from the start after 992 spaces")) << late.remark;
  EXPECT_TRUE(change([](const std::string& input) { return input.size() > 1045; }).remark.starts_with("1001 spaces"));
}

TEST(Misread, TellsTheFormOfTheEdit) {
  using Form = finding::Misread::Form;
  const auto misread = [](const std::string& name, const Fault& fault) {
    return OneSpelling(name, fault).finding().misread;
  };
  EXPECT_EQ(misread("point-zero", input_has("7.0")).form, Form::integer_as_float);
  EXPECT_EQ(misread("key-letters", input_has("\\u00")), (finding::Misread{Form::escaped_ascii, true}));
  EXPECT_EQ(misread("value-punctuation", input_has("\\u003c")).form, Form::other);
  EXPECT_EQ(misread("long-line-4k", [](const std::string& input) { return input.find("type") > 1000; }).form,
            Form::late_member);
}

TEST(Resized, CutsOnlyPaddingAndZerosAndKeepsTheDocumentValid) {
  const auto growth = [](const Case& one) {
    return json::parse(one.trial().input.bytes, "").source().size() - one.origin->document->source().size();
  };
  for (const std::string name : {"long-line-64k", "many-lines-4k", "zeros-400", "character-at-65536"}) {
    const OneSpelling large(name);
    const auto whole = static_cast<double>(growth(large.whole()));
    const auto quarter = static_cast<double>(growth(large.source().resized(large.whole(), 0.25).value()));
    EXPECT_NEAR(quarter / whole, 0.25, 0.02) << name;
    EXPECT_LT(growth(large.source().resized(large.whole(), 0).value()), 10U) << name;
  }
  for (const std::string name : {"zeros-100", "airy", "reversed", "two-writes"}) {
    const OneSpelling small(name);
    EXPECT_FALSE(small.source().resized(small.whole(), 0.25)) << name;
  }
}

TEST(Describe, BlamesNoPlaceForACaseThatWasNotShrunk) {
  const finding::Finding finding = OneSpelling("zeros-3").finding(false);
  EXPECT_EQ(finding.family, "number");
  EXPECT_EQ(finding.place.value().pointer, "");
  ASSERT_EQ(finding.changes.size(), 1U);
  EXPECT_EQ(finding.changes[0].remark, "spelled as zeros-3, in 2 edits");
}

}  // namespace
}  // namespace jostle::probing

#include "fuzz/generated_source.hpp"

#include <algorithm>

#include "base/utf8.hpp"
#include "fuzz/cause.hpp"
#include "fuzz/describe.hpp"
#include "fuzz/text_kind.hpp"
#include "jostle/generate.hpp"
#include "json/parse.hpp"
#include "shrink/text.hpp"

namespace jostle::fuzzing {
namespace {

using engine::Case;
using engine::CaseId;
using mutate::Validity;

constexpr std::uint64_t cases_per_document = 4;

/// No ordinary client sends a random text, and only a test sends one that still fails after shrinking to this size.
constexpr std::size_t largest_unusual_text = 1000;
constexpr std::size_t bytes_shown_of_a_text = 72;

/// What RFC 8259 makes of any text. What is too deep for us counts as ambiguous.
Validity validity_of(std::string text) {
  if (json::try_parse(text).document) return Validity::valid;
  drop_byte_order_mark(text);
  const json::Parsed lenient = json::try_parse(std::move(text), {.allow_ambiguous = true});
  return lenient.document || lenient.error.fault == json::Fault::limit ? Validity::ambiguous : Validity::malformed;
}

/// A case's one edit puts its text in the place of the whole fixture.
const std::string& text_of(const Case& generated) { return std::get<json::Splice>(generated.edits.front()).text; }

class GeneratedSource final : public engine::Source {
 public:
  explicit GeneratedSource(SourceInput input)
      : origin_(input.origin), scope_(input.scope), seed_(input.random.next()) {}

  std::optional<CaseId> next(std::uint64_t /*position*/) override {
    return CaseId{.source = this, .numbers = {count_++}};
  }

  const engine::Origin* render(const CaseId& id, engine::Job /*job*/, oracle::Trial& out) const override {
    const Validity validity = make(id, out.input.bytes);
    out.expectation = expectation(validity);
    if (scope_->one_line && out.input.bytes.find_first_of("\r\n") != std::string::npos) return nullptr;
    return validity != Validity::malformed || scope_->sends_malformed ? origin_ : nullptr;
  }

  Case expand(const CaseId& id) const override {
    std::string text;
    const Validity validity = make(id, text);
    return with_text(id, std::move(text), validity);
  }

  /// Only texts that are as valid as the case are tried.
  Case shrink(Case failing, const engine::CaseFails& fails, const shrink::Budget& budget) const override {
    std::string text;
    const Validity validity = make(failing.id, text);
    const auto text_fails = [&](const std::string& shorter) {
      if (validity_of(shorter) != validity || !fails(with_text(failing.id, shorter, validity))) return false;
      failing = with_text(failing.id, shorter, validity);
      return true;
    };
    shrink::shortest_text(as_contrast(failing.id, text), text_fails, budget);
    return failing;
  }

  engine::Cause cause_of(const Case& failing, const oracle::Verdict& verdict) const override {
    const std::string& text = text_of(failing);
    const bool is_by_input = traits_of(verdict.outcome).grouping == oracle::Grouping::by_input;
    engine::Cause cause =
        keyed_cause(verdict, failing.expectation,
                    {is_by_input ? kind_of_text(text) : "", failing.expectation.malformed ? "malformed" : ""});
    cause.oddity = oddity::generated_text;
    cause.needs_all_members = true;
    cause.rarity = text.size() > largest_unusual_text ? Rarity::extreme : Rarity::unusual;
    return cause;
  }

  std::optional<Case> resized(const Case& large, double part) const override {
    const std::size_t size = text_of(large).size();
    if (size <= largest_unusual_text) return std::nullopt;
    const auto smaller = std::max<std::uint64_t>(1, static_cast<std::uint64_t>(static_cast<double>(size) * part));
    return with_text(large.id, generate({.size = smaller, .seed = seed_, .lines = scope_->one_line}), Validity::valid);
  }

  void describe(const Case& failing, const oracle::Verdict& /*verdict*/, finding::Finding& finding) const override {
    const std::string& text = text_of(failing);
    finding.family = validity_of(text) == Validity::valid ? "generated" : "byte-mutant";
    finding.changes.push_back({.before = "(generated)",
                               .after = text == " " ? "(a space)" : excerpt(text, 0, bytes_shown_of_a_text),
                               .remark = counted(text.size(), "byte")});
  }

  bool edits_fixture() const override { return false; }

 private:
  /// A random text may pass a limit that a program is free to have, whatever the schema says.
  oracle::Expectation expectation(Validity validity) const {
    oracle::Expectation expected = scope_->expectation(validity, origin_->agreement);
    expected.valid_is_accepted = false;
    return expected;
  }

  std::string document_for(const CaseId& id) const {
    const std::uint64_t index = id.numbers[0] / cases_per_document;
    return generate({.size = *scope_->generate, .seed = seed_, .index = index, .lines = scope_->one_line});
  }

  Validity make(const CaseId& id, std::string& out) const {
    const std::uint64_t changes = id.numbers[0] % cases_per_document;
    ByteMutator mutator(document_for(id), seed_, id.numbers[0]);
    while (mutator.steps() < changes) mutator.mutate();
    out = mutator.bytes();
    return changes == 0 ? Validity::valid : validity_of(out);
  }

  Case with_text(const CaseId& id, std::string text, Validity validity) const {
    const json::Span whole{0, static_cast<json::Offset>(origin_->document->source().size())};
    return {id, origin_, {json::Splice{whole, std::move(text)}}, expectation(validity)};
  }

  /// The generated document, with each changed byte as an edit. The last comes first, to be dropped first.
  shrink::Contrast as_contrast(const CaseId& id, std::string_view text) const {
    shrink::Contrast contrast{json::parse(document_for(id), "a generated document"), {}};
    const std::string_view original = contrast.document.source();
    for (auto at = static_cast<json::Offset>(original.size()); at-- > 0;) {
      if (text[at] != original[at]) contrast.edits.emplace_back(json::Splice{{at, at + 1}, {text[at]}});
    }
    return contrast;
  }

  const engine::Origin* origin_;
  const Scope* scope_;
  std::uint64_t seed_;
  std::uint64_t count_ = 0;
};

}  // namespace

std::unique_ptr<engine::Source> generated_source(const SourceInput& input) {
  return std::make_unique<GeneratedSource>(input);
}

}  // namespace jostle::fuzzing

#include "fuzz/schema_source.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "engine/untestable.hpp"
#include "fuzz/cause.hpp"
#include "fuzz/variant.hpp"
#include "json/parse.hpp"
#include "schema/make/documents.hpp"
#include "schema/make/fixture_edits.hpp"
#include "schema/selection.hpp"

namespace jostle::fuzzing {
namespace {

using engine::Case;
using engine::CaseId;

/// Values that the fixture has at a pattern stay as they are, since an edit may have repeated or moved them.
std::string with_pinned_values(std::string text, const json::Document& fixture, std::span<const json::Pattern> pinned) {
  const std::optional<json::Document> made = pinned.empty() ? std::nullopt : json::try_parse(text).document;
  if (!made) return text;
  json::Edits edits;
  for (const json::Pattern& pattern : pinned) {
    const std::vector<json::TokenId> ours = pattern.find_all(fixture);
    for (const json::TokenId id : ours.empty() ? ours : pattern.find_all(*made)) {
      const bool is_ours =
          std::ranges::any_of(ours, [&](json::TokenId own) { return fixture.text(own) == made->text(id); });
      if (!is_ours && made->kind(id) == fixture.kind(ours.front()))
        edits.emplace_back(json::Splice{made->span(id), std::string(fixture.text(ours.front()))});
    }
  }
  return json::render(*made, edits).bytes;
}

/// Cases that are texts, which a finding shows by how they differ from the fixture.
class SchemaSource : public engine::Source {
 public:
  explicit SchemaSource(const SourceInput& input)
      : fixture_(input.fixture), origin_(input.origin), scope_(input.scope) {}

  const engine::Origin* render(const CaseId& id, engine::Job /*job*/, oracle::Trial& out) const final {
    out.input.bytes = make(id).text;
    out.expectation = expectation();
    return origin_;
  }

  Case expand(const CaseId& id) const final {
    const Made made = make(id);
    return {id, origin_, Variant(document(), made.text).edits(), expectation(), made.name};
  }

  Case shrink(Case failing, const engine::CaseFails& fails, const shrink::Budget& /*budget*/) const final {
    if (failing.name.empty()) failing.name = schema::source_name;
    failing.edits = Variant(failing).fewest_edits(failing.edits, [&](const json::Edits& edits) {
      return fails({failing.id, origin_, edits, failing.expectation, failing.name});
    });
    return failing;
  }

  engine::Cause cause_of(const Case& failing, const oracle::Verdict& verdict) const final {
    const Variant variant(failing);
    const bool is_one_edit = failing.edits.size() == 1;
    engine::Cause cause = keyed_cause(verdict, failing.expectation, {is_one_edit ? schema::source_name : "several"});
    // Until a whole document is shrunk, none of its many differences is its place.
    if (!failing.name.empty()) cause.site = engine::Site{variant.site()};
    cause.is_one_place = is_one_edit;
    cause.rarity = variant.rarity();
    return cause;
  }

  void describe(const Case& failing, const oracle::Verdict& /*verdict*/, finding::Finding& finding) const final {
    Variant(failing).describe(*fixture_, finding);
  }

  std::optional<Case> resized(const Case& large, double part) const final { return Variant::resized(large, part); }

  bool gives_only_json() const final { return true; }

 protected:
  struct Made {
    std::string text;
    std::string_view name;  ///< Empty for a whole document.
  };

  virtual Made make(const CaseId& id) const = 0;

  const json::Document& document() const { return *origin_->document; }
  std::string pinned(std::string text) const { return with_pinned_values(std::move(text), document(), scope_->pinned); }

 private:
  oracle::Expectation expectation() const { return scope_->expectation_for_new_members(origin_->agreement); }

  const engine::Fixture* fixture_;
  const engine::Origin* origin_;
  const Scope* scope_;
};

class SchemaEditSource final : public SchemaSource {
 public:
  explicit SchemaEditSource(const SourceInput& input)
      : SchemaSource(input),
        edits_(*input.scope->schema, document()),
        places_(mutate::places_of(document(), input.scope->at, input.scope->except)),
        next_invalid_(edits_.first_invalid()),
        valid_in_a_row_(input.scope->rejects_invalid ? 1 : 3) {
    if (input.scope->rejects_invalid && input.scope->documents.size() < 2 && !has_invalid_edit())
      throw engine::Untestable(
          "no case tests --must-reject invalid: the schema has no rule to break at the chosen places");
  }

  /// The invalid ones do not wait for all the valid ones, of which a large schema has more than there are cases.
  std::optional<CaseId> next(std::uint64_t /*position*/) override {
    while (planned_cases_left() > 0) {
      const bool wants_valid = turn_ % (valid_in_a_row_ + 1) < valid_in_a_row_ || next_invalid_ == edits_.size();
      const std::size_t number = wants_valid && next_valid_ < edits_.first_invalid() ? next_valid_++ : next_invalid_++;
      if (!allowed_edit(number)) continue;
      ++turn_;
      return CaseId{.source = this, .numbers = {number}};
    }
    return std::nullopt;
  }

  std::uint64_t planned_cases_left() const override {
    return (edits_.first_invalid() - next_valid_) + (edits_.size() - next_invalid_);
  }

 private:
  std::optional<schema::FixtureEdit> allowed_edit(std::size_t number) const {
    std::optional<schema::FixtureEdit> edit = edits_.at(number);
    return edit && schema::stays_within(document(), *edit, places_) ? edit : std::nullopt;
  }

  bool has_invalid_edit() const {
    for (std::size_t number = edits_.first_invalid(); number < edits_.size(); ++number) {
      const std::optional<schema::FixtureEdit> edit = allowed_edit(number);
      if (edit && edit->conformity == schema::Conformity::invalid) return true;
    }
    return false;
  }

  Made make(const CaseId& id) const override {
    const std::optional<schema::FixtureEdit> edit = edits_.at(id.numbers[0]);
    if (!edit) return {};
    std::string text = json::render(document(), json::Edits{edit->splice}).bytes;
    return {document()[edit->place].is_container() ? pinned(std::move(text)) : std::move(text), edit->kind};
  }

  schema::FixtureEdits edits_;
  mutate::Places places_;
  std::size_t next_valid_ = 0;
  std::size_t next_invalid_;
  std::size_t valid_in_a_row_;
  std::size_t turn_ = 0;
};

class SchemaDocumentSource final : public SchemaSource {
 public:
  explicit SchemaDocumentSource(SourceInput input)
      : SchemaSource(input),
        series_(&input.scope->documents),
        failed_(input.failed_candidates),
        first_random_(input.random.next() >> 32),
        taken_(series_->size()) {}

  std::optional<CaseId> next(std::uint64_t /*position*/) override {
    if (next_failed_ < failed_.size()) return CaseId{.source = this, .kind = failed_kind, .numbers = {next_failed_++}};
    if (series_->empty()) return std::nullopt;
    const bool has_planned = planned_cases_left() > 0;
    std::size_t series = turn_++ % series_->size();
    while (has_planned && planned_in(series) == 0) series = turn_++ % series_->size();
    // The first series has the valid ones, which get further into a program.
    if (!has_planned && turn_ / series_->size() % 4 != 0) series = 0;
    const std::uint64_t number = taken_[series]++ + (has_planned ? 0 : first_random_);
    return CaseId{.source = this, .numbers = {number, series}};
  }

  /// One edit is likelier than a whole document to be accepted, and to get somewhere.
  bool takes_turn() override {
    return next_failed_ < failed_.size() || offered_turns_++ % (planned_cases_left() > 0 ? 2 : 4) == 0;
  }

  std::uint64_t planned_cases_left() const override {
    std::uint64_t left = failed_.size() - next_failed_;
    for (std::size_t series = 0; series < series_->size(); ++series) left += planned_in(series);
    return left;
  }

  bool edits_fixture() const override { return false; }

 private:
  static constexpr std::uint32_t failed_kind = 1;

  std::uint64_t planned_in(std::size_t series) const {
    const std::uint64_t planned = (*series_)[series]->systematic();
    return planned - std::min(planned, taken_[series]);
  }

  Made make(const CaseId& id) const override {
    return {id.kind == failed_kind ? failed_[id.numbers[0]]
                                   : pinned((*series_)[id.numbers[1]]->at(id.numbers[0]).text)};
  }

  const std::vector<std::shared_ptr<const schema::Documents>>* series_;
  std::span<const std::string> failed_;
  std::uint64_t first_random_;  ///< So that each fixture has its own.
  std::vector<std::uint64_t> taken_;
  std::size_t next_failed_ = 0;
  std::size_t turn_ = 0;
  std::size_t offered_turns_ = 0;
};

}  // namespace

std::unique_ptr<engine::Source> schema_edit_source(const SourceInput& input) {
  return std::make_unique<SchemaEditSource>(input);
}

std::unique_ptr<engine::Source> schema_document_source(const SourceInput& input) {
  return std::make_unique<SchemaDocumentSource>(input);
}

}  // namespace jostle::fuzzing

#include "store/finding_json.hpp"

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "json/pointer.hpp"
#include "store/abridge.hpp"
#include "store/finding_folder.hpp"
#include "store/saved.hpp"

namespace jostle::store {
namespace {

constexpr auto ending_names =
    std::to_array<std::string_view>({"exited", "signalled", "timed-out", "flooded", "threw", "answered", "dropped",
                                     "silent", "raised", "refused", "unsent"});

constexpr auto hint_names = std::to_array<std::string_view>({"", "altered", "suspect", "lenient", "slow"});

constexpr auto form_names = std::to_array<std::string_view>({"", "integer-as-float", "escaped-ascii", "late-member"});

std::optional<std::string> optional_text(const std::optional<std::string>& bytes) {
  return bytes ? std::optional(bytes_as_text(*bytes)) : std::nullopt;
}

std::optional<std::string> optional_bytes(const Field& in) {
  return in.is_present() ? std::optional(in.bytes()) : std::nullopt;
}

void write_place(json::Writer& out, const finding::Place& place) {
  out.begin_object()
      .member("fixture", bytes_as_text(place.fixture))
      .member("pointer", place.pointer)
      .member("shape", place.shape);
  out.member("line", place.position.line).member("column", place.position.column).end();
}

finding::Place read_place(const Field& in) {
  return {in["fixture"].bytes(),
          in["pointer"].text(),
          in["shape"].text(),
          {std::max<std::uint64_t>(in["line"].count(), 1), std::max<std::uint64_t>(in["column"].count(), 1)}};
}

void write_reply(json::Writer& out, const target::Reply& reply) {
  out.begin_object()
      .member("ending", ending_names.at(static_cast<std::size_t>(reply.ending)))
      .member("code", reply.code);
  write_seconds(out, reply.duration);
  out.member("output", bytes_as_text(reply.output)).member("stderr", bytes_as_text(reply.errors)).end();
}

target::Reply read_reply(const Field& in) {
  if (!in.is_present()) return {};
  const auto* const ending = std::ranges::find(ending_names, in["ending"].text());
  if (ending == ending_names.end()) fail("unknown ending '{}'", visible(in["ending"].text()));
  return {static_cast<target::Ending>(ending - ending_names.begin()),
          static_cast<int>(std::clamp(in["code"].number(), -2147483648.0, 2147483647.0)), in["output"].bytes(),
          in["stderr"].bytes(), in["seconds"].seconds()};
}

void write_verdict(json::Writer& out, const oracle::Verdict& verdict) {
  const auto& mismatch = verdict.mismatch;
  out.member("output_pointer", mismatch ? mismatch->pointer : std::nullopt).key("difference");
  if (mismatch) {
    out.begin_object()
        .member("place", mismatch->place)
        .member("before", optional_text(mismatch->before))
        .member("after", optional_text(mismatch->after));
    out.member("settled_by", mismatch->settled_by).end();
  } else {
    out.null();
  }
  out.member("error_line", unless_empty(bytes_as_text(verdict.error_line))).member("rule", unless_empty(verdict.rule));
  if (!verdict.schema_rule.empty()) out.member("schema_rule", bytes_as_text(verdict.schema_rule));
  if (!verdict.operation.empty()) out.member("failing_operation", verdict.operation);
  out.member("rarity_reason", unless_empty(verdict.rarity_reason));
  out.member("detail", unless_empty(verdict.detail)).member("camps", verdict.camps).key("replies").begin_array();
  for (const target::Reply& reply : verdict.replies) write_reply(out, reply);
  out.end();
}

oracle::Outcome read_outcome(const Field& in) {
  const auto outcome = oracle::failure_named(in.text());
  if (!outcome) fail("unknown outcome '{}'", visible(in.text()));
  return *outcome;
}

oracle::Verdict read_verdict(const Field& in) {
  oracle::Verdict verdict{.outcome = read_outcome(in["outcome"]),
                          .detail = in["detail"].text(),
                          .rule = in["rule"].text(),
                          .schema_rule = in["schema_rule"].bytes(),
                          .rarity_reason = in["rarity_reason"].text(),
                          .operation = in["failing_operation"].text(),
                          .error_line = in["error_line"].bytes()};
  if (const Field difference = in["difference"]; difference.is_present()) {
    verdict.mismatch = {in["output_pointer"].optional_text(), difference["place"].text(),
                        optional_bytes(difference["before"]), optional_bytes(difference["after"]),
                        difference["settled_by"].texts()};
    if (verdict.mismatch->pointer) json::parse_pointer(*verdict.mismatch->pointer);
  }
  for (const Field& camp : in["camps"].items()) verdict.camps.push_back(static_cast<unsigned>(camp.count()));
  for (const Field& reply : in["replies"].items()) verdict.replies.push_back(read_reply(reply));
  return verdict;
}

std::vector<std::uint32_t> read_cuts(const Field& in) {
  std::vector<std::uint32_t> cuts;
  for (const Field& cut : in.items()) cuts.push_back(static_cast<std::uint32_t>(cut.count()));
  return cuts;
}

void write_places(json::Writer& out, const finding::Finding& finding) {
  out.member("input_pointer", finding.place ? std::optional(finding.place->pointer) : std::nullopt).key("place");
  if (finding.place) {
    write_place(out, *finding.place);
  } else {
    out.null();
  }
  out.key("also_at").begin_array();
  for (const finding::Place& place : finding.also_at) write_place(out, place);
  out.end().member("more_among", finding.more_among);
}

void write_expectation(json::Writer& out, oracle::Expectation expected) {
  out.begin_object().member("same_result", expected.same_result).member("valid_output", expected.valid_output);
  out.member("refusal", expected.refusal).member("agreement", expected.agreement);
  out.member("survival", expected.survival).member("acceptance", expected.acceptance);
  out.member("malformed", expected.malformed).member("keeps", expected.keeps);
  if (expected.valid_is_accepted) out.member("valid_is_accepted", true);
  if (expected.invalid_is_refused) out.member("invalid_is_refused", true);
  out.member("hint", unless_empty(std::string(hint_names.at(static_cast<std::size_t>(expected.hint))))).end();
}

oracle::Expectation read_expectation(const Field& in) {
  const auto* const hint = std::ranges::find(hint_names, in["hint"].text());
  if (hint == hint_names.end()) in["hint"].refuse("the outcome of a hint");
  return {.same_result = in["same_result"].flag(),
          .valid_output = in["valid_output"].flag(),
          .refusal = in["refusal"].flag(),
          .agreement = in["agreement"].flag(),
          .survival = in["survival"].flag(),
          .acceptance = in["acceptance"].flag(),
          .malformed = in["malformed"].flag(),
          .keeps = in["keeps"].flag(),
          .hint = static_cast<oracle::Hint>(hint - hint_names.begin()),
          .valid_is_accepted = in["valid_is_accepted"].flag(),
          .invalid_is_refused = in["invalid_is_refused"].flag()};
}

void write_standing(json::Writer& out, const schema::Standing& standing) {
  out.begin_object().member("validity", name_of(standing.kind)).member("keyword", unless_empty(standing.keyword));
  out.member("rule", unless_empty(bytes_as_text(standing.rule)));
  out.member("pointer", standing.rule.empty() ? std::nullopt : std::optional(standing.pointer));
  out.member("missing", unless_empty(standing.missing)).end();
}

std::optional<schema::Standing> read_standing(const Field& in) {
  if (!in.is_present()) return std::nullopt;
  const auto kind = schema::standing_named(in["validity"].text());
  if (!kind) in["validity"].refuse("valid, invalid, wrong-format or unclear");
  return schema::Standing{*kind, in["keyword"].text(), in["rule"].bytes(), in["pointer"].text(), in["missing"].text()};
}

void write_symptom(json::Writer& out, const finding::Symptom& symptom) {
  out.begin_object().member("id", symptom.id).member("outcome", symptom.outcome.name);
  write_change(out.member("family", unless_empty(symptom.family)), symptom.change);
  out.member("shapes", symptom.shapes).end();
}

finding::Symptom read_symptom(const Field& in) {
  // `accept` writes it into a file that every later run must be able to read.
  if (!is_id(in["id"].text())) in["id"].refuse("an id of eight lower-case hex digits");
  return {in["id"].text(), in["family"].text(), read_outcome(in["outcome"]), read_change(in), in["shapes"].texts()};
}

void write_misread(json::Writer& out, const finding::Misread& misread) {
  if (misread == finding::Misread()) {
    out.null();
    return;
  }
  out.begin_object().member("form", unless_empty(std::string(form_names.at(static_cast<std::size_t>(misread.form)))));
  out.member("is_in_name", misread.is_in_name).member("members", misread.members).end();
}

finding::Misread read_misread(const Field& in) {
  const auto* const form = std::ranges::find(form_names, in["form"].text());
  if (form == form_names.end()) in["form"].refuse("integer-as-float, escaped-ascii or late-member");
  return {static_cast<finding::Misread::Form>(form - form_names.begin()), in["is_in_name"].flag(),
          in["members"].texts()};
}

std::optional<Rarity> read_rarity(const Field& in) {
  const std::optional<Rarity> rarity = rarity_named(in.text());
  if (in.is_present() && !rarity) in.refuse("everyday, unusual or extreme");
  return rarity;
}

}  // namespace

void write_change(json::Writer& out, const finding::Change& change) {
  out.member("pointer", change.pointer).member("before", bytes_as_text(change.before));
  out.member("after", bytes_as_text(change.after)).member("remark", change.remark);
}

finding::Change read_change(const Field& in) {
  return {in["pointer"].text(), in["before"].bytes(), in["after"].bytes(), in["remark"].text()};
}

void write_finding(json::Writer& out, const finding::Finding& whole) {
  const finding::Finding finding = abridged(whole);
  const auto file = [&](std::string_view name) {
    return finding.folder.empty() ? std::nullopt
                                  : std::optional(formatted("{}/{}", bytes_as_text(finding.folder), name));
  };
  out.begin_object().member("id", finding.id).member("outcome", finding.verdict.outcome.name);
  if (!finding.operation.empty()) out.member("operation", finding.operation);
  out.member("rarity", finding.rarity ? std::optional(name_of(*finding.rarity)) : std::nullopt);
  out.member("is_hint", finding.is_hint).member("is_shrunk", finding.is_shrunk);
  out.member("family", unless_empty(finding.family)).member("edits", finding.edits).member("oddity", finding.oddity);
  out.member("reproduced", std::vector{finding.reproduced, finding.attempts}).member("written_by", finding.written_by);
  out.member("baseline", file(baseline_file)).member("input", file(input_file)).member("cuts", finding.input.cuts);
  out.key("before").begin_array();
  for (std::size_t i = 0; i < finding.before.size(); ++i) out.value(file(before_file(i)));
  out.end().key("before_cuts").begin_array();
  for (const json::Input& earlier : finding.before) out.value(earlier.cuts);
  out.end().key("before_text").begin_array();
  for (const json::Input& earlier : finding.before) out.value(bytes_as_text(earlier.bytes));
  out.end();
  write_places(out, finding);
  out.key("changes").begin_array();
  for (const finding::Change& change : finding.changes) {
    write_change(out.begin_object(), change);
    out.end();
  }
  out.end().member("enrichment", unless_empty(finding.enrichment)).member("spellings", finding.spellings);
  out.key("symptoms").begin_array();
  for (const finding::Symptom& symptom : finding.symptoms) write_symptom(out, symptom);
  write_misread(out.end().key("misread"), finding.misread);
  write_expectation(out.key("expects"), finding.expectation);
  if (finding.standing) write_standing(out.key("schema"), *finding.standing);
  write_verdict(out, finding.verdict);
  write_reply(out.key("baseline_reply"), finding.baseline_reply);
  out.member("baseline_text", bytes_as_text(finding.baseline)).member("input_text", bytes_as_text(finding.input.bytes));
  out.member("curl", unless_empty(finding.curl)).member("reason", unless_empty(finding.reason)).end();
}

finding::Finding read_finding(const Field& in) {
  finding::Finding finding{.id = in["id"].text(),
                           .family = in["family"].text(),
                           .is_hint = in["is_hint"].flag(),
                           .is_shrunk = !in["is_shrunk"].is_present() || in["is_shrunk"].flag(),
                           .rarity = read_rarity(in["rarity"]),
                           .edits = in["edits"].count(),
                           .oddity = static_cast<unsigned>(in["oddity"].count()),
                           .enrichment = in["enrichment"].text(),
                           .more_among = in["more_among"].texts(),
                           .spellings = in["spellings"].texts(),
                           .written_by = in["written_by"].texts(),
                           .misread = read_misread(in["misread"]),
                           .expectation = read_expectation(in["expects"]),
                           .baseline = in["baseline_text"].bytes(),
                           .baseline_reply = read_reply(in["baseline_reply"]),
                           // With bare braces, g++ 12 destroys it twice if a later member throws.
                           .input = json::Input{in["input_text"].bytes()},
                           .verdict = read_verdict(in),
                           .reason = in["reason"].text(),
                           .curl = in["curl"].text()};
  finding.operation = in["operation"].text();
  finding.standing = read_standing(in["schema"]);
  if (in["place"].is_present()) finding.place = read_place(in["place"]);
  for (const Field& place : in["also_at"].items()) finding.also_at.push_back(read_place(place));
  for (const Field& change : in["changes"].items()) finding.changes.push_back(read_change(change));
  for (const Field& symptom : in["symptoms"].items()) finding.symptoms.push_back(read_symptom(symptom));
  if (const std::vector<Field> counts = in["reproduced"].items(); counts.size() == 2) {
    finding.reproduced = static_cast<unsigned>(counts[0].count());
    finding.attempts = static_cast<unsigned>(counts[1].count());
  }
  finding.input.cuts = read_cuts(in["cuts"]);
  const std::vector<Field> cuts = in["before_cuts"].items();
  for (std::string& text : in["before_text"].byte_strings()) {
    const std::size_t index = finding.before.size();
    finding.before.push_back(
        {std::move(text), index < cuts.size() ? read_cuts(cuts[index]) : std::vector<std::uint32_t>()});
  }
  const std::string input = in["input"].bytes();
  finding.folder = input.substr(0, std::min(input.rfind('/'), input.size()));
  return finding;
}

finding::Acceptance read_acceptance(const Field& in) {
  return {in["id"].text(),    in["command"].text(), in["program"].text(),
          in["title"].text(), in["reason"].text(),  in["places"].texts()};
}

}  // namespace jostle::store

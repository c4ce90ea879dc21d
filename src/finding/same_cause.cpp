#include "finding/same_cause.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/words.hpp"
#include "crash/crash.hpp"
#include "finding/scale.hpp"
#include "json/parse.hpp"
#include "json/pointer.hpp"

namespace jostle::finding {
namespace {

using oracle::Outcome;

bool are_one_crash(const Finding& one, const Finding& other) {
  return one.verdict.outcome == Outcome::crashed && crash::has_frames(one.verdict.detail) &&
         one.verdict.same_failure(other.verdict);
}

/// Whether one edit is known to give a wrong answer or a refusal by itself.
bool is_one_misread(const Finding& finding) {
  const Outcome outcome = finding.verdict.outcome;
  return finding.is_shrunk && finding.edits == 1 && !finding.changes.empty() && finding.place &&
         finding.before.empty() && outcome != Outcome::crashed && outcome != Outcome::hung &&
         outcome != Outcome::disagreed;
}

/// Those that were confirmed, which `more_among` is not.
std::vector<Place> confirmed_places(const Finding& finding) {
  std::vector<Place> places = finding.also_at;
  if (finding.place) places.insert(places.begin(), *finding.place);
  return places;
}

/// Whether one family breaks the reading of one thing in two ways.
bool break_one_read(const Finding& one, const Finding& other) {
  if (one.family != other.family || one.verdict.outcome == other.verdict.outcome) return false;
  // Padding could stand anywhere, so its place says nothing.
  if (!is_one_misread(one) || !is_one_misread(other) || one.family == "framing") return false;
  if (one.family == "order") {
    return one.place->shape == other.place->shape && !one.misread.members.empty() &&
           one.misread.members == other.misread.members;
  }
  // A parser that cannot read a form misses it everywhere, and the place only decides what comes of that.
  if (one.misread.form != Misread::Form::other && one.misread.form == other.misread.form) return true;
  const auto is_same = [&](const Place& ours, const Place& theirs) {
    if (one.family == "number") return ours.shape == theirs.shape;
    return ours.fixture == theirs.fixture && ours.position.line == theirs.position.line &&
           ours.position.column == theirs.position.column;
  };
  const std::vector<Place> ours = confirmed_places(one);
  return std::ranges::find_first_of(ours, confirmed_places(other), is_same) != ours.end();
}

/// The same wrong result, or a refusal for the same stated reason.
bool get_one_reply(const Finding& one, const Finding& other) {
  if (!one.verdict.same_failure(other.verdict) || one.verdict.replies.empty() || other.verdict.replies.empty())
    return false;
  const target::Reply& ours = one.verdict.replies.front();
  const target::Reply& theirs = other.verdict.replies.front();
  if (ours.ending != theirs.ending || ours.code != theirs.code) return false;
  if (one.verdict.outcome != Outcome::rejected) return ours.output == theirs.output;
  if (!ours.errors.empty() && ours.errors != one.baseline_reply.errors && ours.errors == theirs.errors) return true;
  const std::string reason = crash::wording_of(one.verdict.error_line);
  return !reason.empty() && reason == crash::wording_of(other.verdict.error_line);
}

std::optional<json::Offset> end_of_member(const Finding& finding, const std::string& pointer) {
  const std::optional<json::Document> input = json::try_parse(finding.input.bytes).document;
  const auto member = input ? json::resolve(*input, json::parse_pointer(pointer)) : std::nullopt;
  return input && member ? std::optional((*input)[*member].end) : std::nullopt;
}

/// Whether the program misses a member after padding, and the other finding keeps it from seeing the same member: by
/// putting it as far back, or by respelling its name.
bool hide_one_member(const Finding& padded, const Finding& other) {
  if (!is_one_misread(padded) || padded.misread.form != Misread::Form::late_member) return false;
  if (!other.is_shrunk || !get_one_reply(padded, other)) return false;
  const std::string& member = padded.changes.front().pointer;
  // Of many edits, the first is one that is needed.
  if (other.misread.is_in_name && !other.changes.empty() && other.changes.front().pointer == member) return true;
  const std::optional<json::Offset> too_far = end_of_member(padded, member);
  return too_far && end_of_member(other, member) >= too_far;
}

/// Whether white space alone changes a size or hash, and the other finding changes no other part of the output.
bool change_one_hash(const Finding& spaced, const Finding& other) {
  const auto& ours = spaced.verdict.mismatch;
  const auto& theirs = other.verdict.mismatch;
  if (!ours || !theirs || !ours->is_incidental() || spaced.verdict.rarity_reason.empty()) return false;
  if (!other.input.cuts.empty()) return false;  // The bytes are the same, so the program has not read them all.
  const auto is_ours = [&](const std::string& word) { return std::ranges::count(ours->settled_by, word) > 0; };
  return spaced.verdict.same_failure(other.verdict) && theirs->is_incidental() &&
         std::ranges::all_of(theirs->settled_by, is_ours);
}

void absorb(Finding& finding, const Finding& other) {
  Symptom symptom{other.id, other.family, other.verdict.outcome};
  if (!other.changes.empty()) symptom.change = other.changes.front();
  for (const Place& place : confirmed_places(other)) add_once(symptom.shapes, place.shape);
  for (const std::string& shape : other.more_among) add_once(symptom.shapes, shape);
  add_symptom(finding, std::move(symptom));
  for (const Symptom& earlier : other.symptoms) add_symptom(finding, earlier);
  if (!change_one_hash(finding, other)) finding.rarity = std::min(finding.rarity, other.rarity);
}

/// Another shard may have joined them already, on evidence that this one lacks.
bool lists_as_symptom(const Finding& finding, const Finding& other) {
  return std::ranges::count(finding.symptoms, other.id, &Symptom::id) > 0;
}

/// Whether `other` can be shown as a symptom of `finding`.
bool explains(const Finding& finding, const Finding& other) {
  return lists_as_symptom(finding, other) || are_one_crash(finding, other) || break_one_read(finding, other) ||
         hide_one_member(finding, other) || change_one_hash(finding, other);
}

/// Joins two findings in the place of the earlier, and returns the one that became a symptom.
std::optional<Finding> join_two(std::vector<Finding>& findings) {
  for (auto early = findings.begin(); early != findings.end(); ++early) {
    for (auto late = std::next(early); late != findings.end(); ++late) {
      if (!explains(*early, *late)) {
        if (!explains(*late, *early)) continue;
        std::iter_swap(early, late);
      }
      absorb(*early, *late);
      Finding symptom = std::move(*late);
      findings.erase(late);
      return symptom;
    }
  }
  return std::nullopt;
}

}  // namespace

void add_symptom(Finding& finding, Symptom symptom) {
  const auto known = std::ranges::find(finding.symptoms, symptom.id, &Symptom::id);
  if (known == finding.symptoms.end()) {
    if (symptom.id != finding.id) finding.symptoms.push_back(std::move(symptom));
    return;
  }
  for (const std::string& shape : symptom.shapes) add_once(known->shapes, shape);
}

std::vector<Finding> join_same_causes(std::vector<Finding>& findings) {
  std::vector<Finding> taken_out;
  while (std::optional<Finding> symptom = join_two(findings)) taken_out.push_back(std::move(*symptom));
  return taken_out;
}

std::vector<Finding> join_same_causes(Report& report) {
  if (report.command != "probe") return {};
  std::vector<Finding> taken_out = join_same_causes(report.findings);
  sort_commonest_first(report.findings);
  for (FixtureResult& fixture : report.fixtures) {
    for (const Finding& symptom : taken_out) {
      const auto cause =
          std::ranges::find_if(report.findings, [&](const Finding& one) { return lists_as_symptom(one, symptom); });
      const bool is_also_accepted = std::ranges::count(report.accepted, symptom.id, &Finding::id) > 0;
      if (std::ranges::count(fixture.finding_ids, symptom.id) == 0 || cause == report.findings.end()) continue;
      if (!is_also_accepted) std::erase(fixture.finding_ids, symptom.id);
      add_once(fixture.finding_ids, cause->id);
    }
  }
  return taken_out;
}

}  // namespace jostle::finding

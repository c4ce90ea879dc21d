#include "report/redact.hpp"

#include "base/format.hpp"
#include "base/hash.hpp"
#include "store/abridge.hpp"

namespace jostle::report {
namespace {

constexpr std::string_view mark = "<redacted";

std::string short_hash(std::string_view text) { return formatted("{:08x}", hash(text) >> 32); }

/// A value has no hash, which would give a short one away, and no size if we have only an excerpt of it.
void hide(std::string& text, bool with_hash = false) {
  if (text.empty() || is_redacted(text)) return;
  if (text.starts_with("...") || text.ends_with("...") || store::has_gap(text)) {
    text = formatted("{}>", mark);
  } else {
    text = formatted("{} {}{}>", mark, counted(text.size(), "byte"), with_hash ? ", hash " + short_hash(text) : "");
  }
}

void hide_arguments(std::string& program) {
  const std::size_t space = program.find(' ');
  if (space == std::string::npos || is_redacted(std::string_view(program).substr(space + 1))) return;
  program = formatted("{} {}, hash {}>", program.substr(0, space), mark, short_hash(program));
}

void cut_at(std::string& text, std::string_view start) { text.erase(std::min(text.find(start), text.size())); }

void redact(target::Reply& reply) {
  hide(reply.output);
  hide(reply.errors);
}

void redact(oracle::Verdict& verdict) {
  for (target::Reply& reply : verdict.replies) redact(reply);
  if (auto& mismatch = verdict.mismatch) {
    if (mismatch->before) hide(*mismatch->before);
    if (mismatch->after) hide(*mismatch->after);
  }
  verdict.error_line.clear();
  // The text of this rule is what the program printed.
  if (verdict.rule.starts_with("--crash-on ")) verdict.rule = formatted("--crash-on {}>", mark);
  if (verdict.outcome == oracle::Outcome::suspect) {
    hide(verdict.detail);
  } else if (verdict.outcome == oracle::Outcome::crashed) {
    // Only the kind of crash stays: the frames may hold a message or a line of source.
    cut_at(verdict.detail, verdict.detail.starts_with("--") ? " " : " in ");
  } else {
    cut_at(verdict.detail, ", near: ");
  }
}

void redact(finding::Change& change) {
  hide(change.before);
  hide(change.after);
}

/// How the run ended stays.
void redact(finding::ReplyGroup& group) {
  if (const std::size_t colon = group.text.find(": "); colon != std::string::npos)
    group.text = formatted("{}: {}>", group.text.substr(0, colon), mark);
  redact(group.example);
}

void redact(finding::Finding& finding) {
  for (finding::Change& change : finding.changes) redact(change);
  for (finding::Symptom& symptom : finding.symptoms) redact(symptom.change);
  finding.curl.clear();  // It is made of the program's arguments.
  hide(finding.baseline, true);
  for (json::Input& earlier : finding.before) hide(earlier.bytes, true);
  hide(finding.input.bytes, true);
  redact(finding.baseline_reply);
  redact(finding.verdict);
}

}  // namespace

bool is_redacted(std::string_view text) {
  if (!text.starts_with(mark) || !text.ends_with('>')) return false;
  // Enough to tell our own from a program's output that only starts like it.
  return text.size() < 48 && text.find_first_not_of(" ,0123456789abcdefhsty", mark.size()) == text.size() - 1;
}

finding::Report redacted(finding::Report report) {
  for (std::string& program : report.programs) hide_arguments(program);
  for (finding::Acceptance& entry : report.stale) hide_arguments(entry.program);
  for (finding::FixtureResult& fixture : report.fixtures) {
    for (finding::ReplyGroup& group : fixture.replies) redact(group);
    if (fixture.problem.empty()) continue;
    if (fixture.problem_without_values.empty())
      fixture.problem_without_values = formatted("{}: not tested", visible(fixture.name));
    fixture.problem = fixture.problem_without_values;
  }
  for (auto* list : {&report.findings, &report.hints, &report.accepted, &report.flaky}) {
    for (finding::Finding& finding : *list) redact(finding);
  }
  return report;
}

}  // namespace jostle::report

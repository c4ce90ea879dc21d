#include "report/html/card.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/hash.hpp"
#include "base/words.hpp"
#include "report/html/listing.hpp"
#include "report/overview.hpp"
#include "report/quoting.hpp"
#include "report/redact.hpp"
#include "report/rows.hpp"
#include "report/title.hpp"
#include "store/abridge.hpp"

namespace jostle::report::html {
namespace {

using finding::Finding;

bool is_in(const std::vector<Finding>& list, const Finding& finding) {
  return std::ranges::any_of(list, [&](const Finding& each) { return &each == &finding; });
}

void write_rows(Markup& out, const std::vector<Row>& rows, Topic topic) {
  out.open("dl", {{"class", topic == Topic::reach ? "reach" : "lead"}});
  for (const Row& row : rows) {
    if (row.topic != topic) continue;
    out.element("dt", row.label).open("dd", {{"class", row.label == "replay" || row.label == "curl" ? "command" : ""}});
    if (!row.place.empty()) out.element("b", row.place).text(" ");
    out.text(row.text).close();
  }
  out.close();
}

void open_pane(Markup& out, std::string_view side, std::string_view caption, std::string_view remark) {
  out.open("figure", {{"class", side}}).open("figcaption").element("span", caption).element("small", remark).close();
}

bool looks_like_json(std::string_view text) { return trimmed(text).find_first_of("{[\"") == 0; }

void write_input(Markup& out, std::string_view side, std::string_view caption, std::string_view text,
                 const Marks& marks) {
  open_pane(out, side, caption, "");
  write_listing(out, text, marks, !is_redacted(text));
  out.close();
}

void write_inputs(Markup& out, const Finding& finding) {
  const std::string& input = finding.input.bytes;
  if (finding.baseline.empty() && input.empty()) return;
  const MarkPair marks = input_marks(finding);
  const bool is_pair = !finding.baseline.empty() && (finding.baseline != input || !finding.input.cuts.empty());
  out.open("div", {{"class", "panes"}});
  if (is_pair) write_input(out, "before", "Baseline", finding.baseline, marks[0]);
  write_input(out, "after", is_pair && !finding.is_hint ? "Failing input" : "Input", input, marks[1]);
  out.close();
}

/// Without other marks, the error line has one, which keeps it in sight.
void write_stream(Markup& out, std::string_view text, Marks marks, std::string_view error_line, bool is_json) {
  if (store::is_binary(text)) {
    out.element("p", binary_text(text));
    return;
  }
  const std::size_t at = text.find(error_line);
  if (marks.empty() && !error_line.empty() && at != std::string_view::npos) marks = {{at, at + error_line.size()}};
  write_listing(out, text, marks, is_json);
}

void write_reply(Markup& out, std::string_view side, std::string_view caption, const target::Reply& reply,
                 const Marks& marks, const oracle::Verdict* failure = nullptr) {
  const std::string_view error_line = failure != nullptr ? readable_error_line(*failure) : "";
  open_pane(out, side, caption, failure != nullptr ? ending_of(*failure) : describe_ending(reply));
  if (!reply.output.empty()) write_stream(out, reply.output, marks, error_line, looks_like_json(reply.output));
  if (!reply.errors.empty()) write_stream(out.element("h4", "stderr"), reply.errors, {}, error_line, false);
  if (reply.output.empty() && reply.errors.empty()) out.element("p", "no output");
  out.close();
}

void write_camps(Markup& out, const oracle::Verdict& verdict, const finding::Report& report) {
  const std::string& first = verdict.replies.front().output;
  std::optional<compare::Mismatch> from_first = verdict.mismatch;
  if (const auto sides = sides_of(verdict); from_first && sides && sides->after == 0)
    std::swap(from_first->before, from_first->after);
  for (unsigned camp = 0; camp < verdict.replies.size(); ++camp) {
    const std::vector<std::string> names = camp_members(verdict, camp, report);
    if (names.empty()) continue;
    const target::Reply& reply = verdict.replies[camp];
    const MarkPair marks = from_first ? output_marks(first, reply.output, *from_first) : MarkPair();
    write_reply(out, camp == 0 ? "first-camp" : "after", joined(names, "\n"), reply, marks[camp == 0 ? 0 : 1]);
  }
}

void write_results(Markup& out, const Finding& finding, const finding::Report& report) {
  const oracle::Verdict& verdict = finding.verdict;
  if (verdict.replies.empty()) return;
  out.open("div", {{"class", "panes"}});
  if (verdict.camps.empty()) {
    const target::Reply& reply = verdict.replies.front();
    const MarkPair marks =
        verdict.mismatch ? output_marks(finding.baseline_reply.output, reply.output, *verdict.mismatch) : MarkPair();
    if (!finding.baseline.empty()) write_reply(out, "before", "Baseline's result", finding.baseline_reply, marks[0]);
    write_reply(out, "after", finding.is_hint ? "Result" : "Failing result", reply, marks[1], &verdict);
  } else {
    write_camps(out, verdict, report);
  }
  out.close();
}

}  // namespace

std::string anchor_of(const Finding& finding, const finding::Report& report) {
  return formatted("{}{}-{:04x}", is_in(report.accepted, finding) ? "accepted-" : "", finding.id,
                   hash(check_title(report)) >> 48);
}

std::string_view tone_of(const Finding& finding, const finding::Report& report) {
  if (is_in(report.accepted, finding)) return "accepted";
  if (is_in(report.flaky, finding)) return "flaky";
  if (!fails(finding, report)) return finding.is_hint ? "hint" : "note";
  const oracle::Harm harm = traits_of(finding.verdict.outcome).harm;
  if (harm == oracle::Harm::wrong_answer) return "wrong";
  return harm == oracle::Harm::breakdown ? "broken" : "refused";
}

void write_card(Markup& out, const Finding& finding, const finding::Report& report, bool is_open) {
  const std::string_view tone = tone_of(finding, report);
  const std::string classes = formatted("card {}", tone);
  if (is_open) {
    out.open("details", {{"class", classes}, {"open", ""}});
  } else {
    out.open("details", {{"class", classes}});
  }
  const bool is_new = is_in(report.findings, finding) || is_in(report.hints, finding);
  out.open("summary").element("span", {{"class", "badge"}}, is_new ? finding.verdict.outcome.name : tone);
  if (finding.rarity) out.element("span", {{"class", "rarity"}}, name_of(*finding.rarity));
  out.open("h3").text(title(finding, report));
  if (!finding.reason.empty()) out.element("q", finding.reason);
  out.close().open("small").element("code", finding.id);
  out.text(formatted(" · reproduced {}/{}", finding.reproduced, finding.attempts)).close(2);

  // A link to something inside a closed <details> opens it.
  out.open("div", {{"class", "body"}, {"id", anchor_of(finding, report)}});
  std::vector<Row> rows = rows_of(finding, report);
  if (const std::string_view line = readable_error_line(finding.verdict); !line.empty())
    rows.push_back({"error", "", visible(line), Topic::result});
  write_rows(out, rows, Topic::edit);
  write_inputs(out, finding);
  write_rows(out, rows, Topic::result);
  write_results(out, finding, report);
  write_rows(out, rows, Topic::reach);
  out.close(2);
}

}  // namespace jostle::report::html

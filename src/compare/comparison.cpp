#include "compare/comparison.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "compare/lines.hpp"
#include "compare/matcher.hpp"
#include "compare/read.hpp"
#include "compare/settle.hpp"
#include "json/compare.hpp"

namespace jostle::compare {
namespace {

std::string_view whole_text(const Result& result) { return result.document ? result.document->source() : result.text; }

std::optional<std::string_view> text_of(const json::Document& document, TokenId id) {
  return id == absent ? std::nullopt : std::optional(document.text(id));
}

Mismatch mismatch_at(std::string pointer, std::optional<std::string_view> before,
                     std::optional<std::string_view> after) {
  Mismatch mismatch = mismatch_between(before, after);
  mismatch.place = visible(pointer);
  mismatch.pointer = std::move(pointer);
  return mismatch;
}

std::optional<Mismatch> compare_documents(const RuleSet& rules, const json::Document& left,
                                          const json::Document& right) {
  Pair at{rules.selected(left), rules.selected(right)};
  if (at.left == absent && at.right == absent) return std::nullopt;
  std::vector<std::string> settled_by;
  if (at.left != absent && at.right != absent) {
    // Most outputs are equal without any rule, and finding that out is cheaper.
    if (!json::first_difference({&left, at.left}, {&right, at.right})) return std::nullopt;
    const std::vector<Pair> differences = Matcher(rules, left, right).differences(1);
    if (differences.empty()) return std::nullopt;
    const std::vector<Pair> arrays = Matcher(rules, left, right, Order::never_counts).reordered();
    at = arrays.empty() ? differences.front() : arrays.front();
    settled_by = arrays.empty() ? ignore_incidental(rules, left, right, at)
                                : flag_words("--unordered", shapes_of(arrays, left, right));
  }
  Mismatch mismatch =
      mismatch_at(at.left != absent ? json::pointer_to(left, at.left) : json::pointer_to(right, at.right),
                  text_of(left, at.left), text_of(right, at.right));
  mismatch.settled_by = std::move(settled_by);
  return mismatch;
}

}  // namespace

Comparison::Comparison(const Rules& rules) : rules_(std::make_shared<const RuleSet>(parse_rules(rules))) {}

Result Comparison::read(std::string_view output) const { return read_output(rules_->output, output); }

Result Comparison::read_in_place(const std::string& output) const {
  return read_output_in_place(rules_->output, output);
}

std::optional<Mismatch> Comparison::compare(const Result& baseline, const Result& other) const {
  if (baseline.beyond_limits || other.beyond_limits) return std::nullopt;
  if (baseline.document && other.document) return compare_documents(*rules_, *baseline.document, *other.document);
  if (baseline.problem == other.problem && baseline.text == other.text) return std::nullopt;
  if (rules_->output == OutputKind::text) return compare_lines(baseline.text, other.text);
  if (rules_->output == OutputKind::unordered_lines) return compare_unordered_lines(baseline.text, other.text);
  return mismatch_at("", whole_text(baseline), whole_text(other));
}

std::string Comparison::baseline_problem(const Result& result) const {
  if (!result.problem.empty()) return formatted("{}; {}", result.problem, output_advice(result));
  if (!result.document) return "";
  if (rules_->selected(*result.document) == absent) {
    return formatted("the output has nothing at --select {}", shell_word(rules_->select));
  }
  return contradiction_in(*rules_, *result.document);
}

Comparison::Instability Comparison::instability(std::span<const Result> runs) const {
  if (std::ranges::none_of(runs, [&](const Result& run) { return compare(runs.front(), run).has_value(); })) return {};
  if (rules_->output == OutputKind::text || rules_->output == OutputKind::unordered_lines) {
    return settle_lines(rules_->output, runs);
  }
  std::vector<const json::Document*> documents;
  for (const Result& run : runs) {
    if (!run.document || rules_->selected(*run.document) == absent) return {.places = {std::string(whole_output)}};
    documents.push_back(&*run.document);
  }
  return settle_documents(*rules_, documents);
}

std::vector<std::string> Comparison::rules_matching(const Result& result) const {
  std::vector<std::string> matching;
  for (const Rule& rule : rules_->all) {
    if (result.document && applies_in(*rules_, rule, *result.document)) matching.push_back(rule.typed);
  }
  return matching;
}

std::vector<std::string> Comparison::all_rules() const {
  std::vector<std::string> typed(rules_->all.size());
  std::ranges::transform(rules_->all, typed.begin(), &Rule::typed);
  return typed;
}

}  // namespace jostle::compare

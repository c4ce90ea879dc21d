#include "compare/rules.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "json/parse.hpp"

namespace jostle::compare {
namespace {

json::Decimal parse_amount(std::string_view text) {
  const auto number = json::try_parse(std::string(text)).document;
  if (!number || number->kind(json::root) != json::Kind::number || number->text(json::root).starts_with('-')) {
    fail("--tolerance: expected a number that is not negative, as in 0.01 or /total=1e-9, not '{}'", visible(text));
  }
  return json::to_decimal(number->text(json::root));
}

Rule parse_rule(Rule::Kind kind, std::string_view flag, std::string_view text) {
  std::string typed = formatted("{} {}", flag, shell_word(text));
  if (kind != Rule::Kind::tolerance) return {kind, json::pattern_for(flag, text), {}, std::move(typed)};
  const std::size_t equals = text.rfind('=');
  const bool everywhere = equals == std::string_view::npos;
  return {kind, json::pattern_for(flag, everywhere ? "" : text.substr(0, equals)),
          parse_amount(everywhere ? text : text.substr(equals + 1)), std::move(typed)};
}

bool holds_number(const json::Document& document, TokenId first, TokenId end) {
  for (TokenId id = first; id < end; ++id) {
    if (document.kind(id) == json::Kind::number) return true;
  }
  return false;
}

/// Whether the pattern picks an element of one of the sorted arrays by its index.
bool indexes_into(std::string_view pattern, const std::vector<TokenId>& arrays, const json::Document& document) {
  std::string prefix;
  const json::Pattern whole(pattern);
  for (const std::string& step : whole.steps()) {
    if (consists_of(step, "0123456789")) {
      const std::vector<TokenId> found = json::Pattern(prefix).find_all(document);
      if (std::ranges::any_of(found, [&](TokenId id) { return std::ranges::binary_search(arrays, id); })) return true;
    }
    json::append_step(prefix, step);
  }
  return false;
}

}  // namespace

RuleSet parse_rules(const Rules& typed) {
  RuleSet rules{.output = typed.output, .select = json::pattern_for("--select", typed.select.value_or("")).text()};
  rules.select_steps = json::parse_pointer(rules.select);
  for (const auto& text : typed.ignore) rules.all.push_back(parse_rule(Rule::Kind::ignore, "--ignore", text));
  for (const auto& text : typed.unordered) rules.all.push_back(parse_rule(Rule::Kind::unordered, "--unordered", text));
  for (const auto& text : typed.tolerance) rules.all.push_back(parse_rule(Rule::Kind::tolerance, "--tolerance", text));

  if (typed.output != OutputKind::json && typed.output != OutputKind::jsonl && (typed.select || !rules.all.empty())) {
    fail("{} needs --output json or jsonl", typed.select ? "--select" : rules.all.front().typed);
  }
  for (const Rule& rule : rules.all) {
    if (rule.kind == Rule::Kind::ignore && hides_selection(rules, rule.pattern)) {
      fail("{} leaves nothing to compare; for the exit status alone, use --output none", rule.typed);
    }
  }
  return rules;
}

bool hides_selection(const RuleSet& rules, const json::Pattern& pattern) {
  json::Pointer ancestor;
  for (const std::string& step : rules.select_steps) {
    if (pattern.matches(ancestor)) return true;
    ancestor.push_back(step);
  }
  return pattern.matches(ancestor);
}

bool applies_in(const RuleSet& rules, const Rule& rule, const json::Document& document) {
  const TokenId top = rules.selected(document);
  if (top == absent) return false;
  return std::ranges::any_of(rule.pattern.find_all(document), [&](TokenId id) {
    if (rule.kind == Rule::Kind::tolerance) {
      return holds_number(document, std::max(id, top), std::min<TokenId>(document[id].next, document[top].next));
    }
    return id >= top && id < document[top].next &&
           (rule.kind == Rule::Kind::ignore || document.kind(id) == json::Kind::array);
  });
}

std::string contradiction_in(const RuleSet& rules, const json::Document& document) {
  for (const Rule& unordered : rules.all) {
    if (unordered.kind != Rule::Kind::unordered) continue;
    std::vector<TokenId> arrays = unordered.pattern.find_all(document);
    const TokenId top = rules.selected(document);
    std::erase_if(arrays, [&](TokenId id) {
      return document.kind(id) != json::Kind::array || id < top || id >= document[top].next;
    });
    for (const Rule& rule : rules.all) {
      if (!indexes_into(rule.pattern.text(), arrays, document)) continue;
      return formatted("{} names a position in an array that has no order under {}; write * for the index", rule.typed,
                       unordered.typed);
    }
  }
  return "";
}

}  // namespace jostle::compare

#include "schema/make/documents.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <tuple>
#include <unordered_set>
#include <utility>
#include <vector>

#include "base/format.hpp"
#include "base/hash.hpp"
#include "json/parse.hpp"
#include "schema/make/editor.hpp"
#include "schema/make/ordered_writer.hpp"
#include "schema/make/random_writer.hpp"
#include "schema/make/verdict.hpp"

namespace jostle::schema {
namespace make {
namespace {

constexpr std::uint64_t max_document_size = 100'000'000;

/// The systematic documents end when this much has been written and validated for them.
constexpr std::uint64_t max_systematic_bytes = 48U << 20;
constexpr std::uint64_t random_tries = 12;

/// What an edit may add to a document that must have an exact size.
constexpr std::uint64_t room_for_edit = 32;

[[noreturn]] void fail_for_no_document(const Graph& graph) {
  SlotId id = root_slot;
  std::set<SlotId> passed = {id};
  bool is_endless = false;
  for (auto next = graph[id].obstacle; next && graph[*next].shapes.empty() && !is_endless; next = graph[id].obstacle) {
    id = *next;
    is_endless = !passed.insert(id).second;
  }
  const Slot& slot = graph[id];
  const auto holding = std::ranges::find(slot.terms, Demand::holds, &Term::demand);
  const std::string place =
      graph.schema.place(holding == slot.terms.end() ? graph.schema.root : holding->node).describe();
  if (graph.is_incomplete) fail("{}: no document can be made: the schema has too many branches to search", place);
  if (is_endless) fail("{}: no document can be made: this value must hold another like it, without end", place);
  if (slot.is_too_large) fail("{}: no document can be made: the smallest value here is too large or too deep", place);
  if (slot.has_unsafe_values) {
    fail(
        "{}: no document can be made: any string here might name a real host, file or command; list safe ones in "
        "`enum`",
        place);
  }
  fail("{}: no document can be made: no value was found that keeps to all the rules here", place);
}

bool is_valid_document(const Schema& schema, std::string text, bool checks_formats) {
  const std::optional<Verdict> verdict = verdict_on(schema, std::move(text), checks_formats);
  return verdict && verdict->conformity == Conformity::valid;
}

std::vector<MadeDocument> systematic_valid(const Graph& graph, std::uint64_t count) {
  std::vector<MadeDocument> documents;
  std::unordered_set<std::uint64_t> seen;
  std::uint64_t bytes = 0;
  const auto offer = [&](std::string text) {
    bytes += text.size();
    if (seen.insert(hash(text)).second && is_valid_document(graph.schema, text, true))
      documents.push_back({std::move(text)});
  };
  offer(smallest_value(graph, root_slot));
  for (const Turn turn : graph[root_slot].turns) {
    if (bytes < max_systematic_bytes && documents.size() < count) offer(value_at_turn(graph, root_slot, turn));
  }
  return documents;
}

std::vector<FixtureEdit> breaking_edits(const Graph& graph, const json::Document& document, const Site& site,
                                        Conformity conformity) {
  std::vector<FixtureEdit> edits;
  Editor editor(graph, document, site, edits);
  (conformity == Conformity::invalid ? break_rules : break_format)(editor);
  return edits;
}

MadeDocument broken_document(std::string text, Verdict verdict, const FixtureEdit& edit) {
  if (verdict.broken) verdict.broken->change = edit.change;
  return {std::move(text), std::move(verdict.broken)};
}

/// Finds a document for each rule, in a plain document that reaches its place.
class RuleBreaker {
 public:
  RuleBreaker(const Graph& graph, Conformity conformity) : graph_(graph), conformity_(conformity) {}

  std::vector<MadeDocument> run(std::uint64_t count) {
    for (const SlotId id : graph_.routed) {
      if (documents_.size() >= count) break;
      for (const Shape& shape : graph_[id].shapes) {
        if (bytes_ < max_systematic_bytes && shape.form != Form::example) break_shape(id, shape);
      }
    }
    std::ranges::move(later_, std::back_inserter(documents_));
    return std::move(documents_);
  }

 private:
  void break_shape(SlotId id, const Shape& shape) {
    if (conformity_ == Conformity::wrong_format && shape.formats.empty()) return;
    RoutedDocument routed = document_with(graph_, id, shape);
    bytes_ += routed.text.size();
    const json::Parsed parsed = json::try_parse(std::move(routed.text));
    if (!parsed.document) return;
    const json::Document& document = *parsed.document;
    const json::TokenId value = document.token_from(static_cast<json::Offset>(routed.offset));
    // An element that repeated another has been replaced.
    const bool is_kept =
        document[value].begin == routed.offset && (type_of({&document, value}) & shape.rules.types) != 0;
    if (!is_kept || document.kind(value) == json::Kind::key) return;
    for (const FixtureEdit& edit : breaking_edits(graph_, document, {value, id, &shape}, conformity_)) {
      if (bytes_ < max_systematic_bytes && !done_.contains(aim_of(id, edit))) offer(id, document, edit);
    }
  }

  using Aim = std::tuple<SlotId, std::string_view, std::string>;

  static Aim aim_of(SlotId id, const FixtureEdit& edit) {
    return {id, edit.kind, edit.kind == "past-boundary" ? edit.change : edit.member};
  }

  void offer(SlotId id, const json::Document& document, const FixtureEdit& edit) {
    std::string text = spliced(document.source(), edit.splice);
    bytes_ += text.size() + 100;
    std::optional<Verdict> verdict = verdict_on(graph_.schema, text);
    if (!verdict || !verdict->broken || verdict->conformity != conformity_) return;
    done_.insert(aim_of(id, edit));
    const BrokenRule& rule = *verdict->broken;
    // The rules inside branches all go by the name of their `anyOf` or `oneOf`.
    const bool has_inner_rules = rule.keyword == Keyword::any_of || rule.keyword == Keyword::one_of;
    const bool is_first = broken_.emplace(rule.node, rule.keyword, verdict->missing).second;
    if ((!is_first && !has_inner_rules) || !texts_.insert(hash(text)).second) return;
    (is_first ? documents_ : later_).push_back(broken_document(std::move(text), std::move(*verdict), edit));
  }

  const Graph& graph_;
  Conformity conformity_;
  std::vector<MadeDocument> documents_;
  std::vector<MadeDocument> later_;  ///< Further ones for a rule that has one.
  std::set<Aim> done_;
  std::set<std::tuple<NodeId, Keyword, std::string>> broken_;
  std::unordered_set<std::uint64_t> texts_;
  std::uint64_t bytes_ = 0;
};

/// Not yet validated. With a size, it is at most that large.
std::string random_text(const Graph& graph, Random& random, std::optional<std::uint64_t> size) {
  std::string text;
  RandomWriter writer(graph, Random(random.next()), text, size.has_value());
  if (size) {
    text.reserve(*size);
    writer.fill(root_slot, *size);
  } else {
    const std::uint64_t spare = std::uint64_t{256} << random.below(6);
    text.reserve(spare);
    writer.value(root_slot, graph[root_slot].least + spare);
  }
  return text;
}

std::optional<MadeDocument> with_random_rule_broken(const Graph& graph, std::string valid, Conformity conformity,
                                                    Random& random) {
  const json::Parsed parsed = json::try_parse(std::move(valid));
  if (!parsed.document) return std::nullopt;
  std::vector<Site> sites = sites_of(graph, *parsed.document, root_slot);
  if (conformity == Conformity::wrong_format) {
    std::erase_if(sites, [](const Site& site) { return site.shape == nullptr || site.shape->formats.empty(); });
  }
  for (std::uint64_t tries = 0; tries < random_tries && !sites.empty(); ++tries) {
    const std::vector<FixtureEdit> edits =
        breaking_edits(graph, *parsed.document, sites[random.below(sites.size())], conformity);
    if (edits.empty()) continue;
    const FixtureEdit& edit = edits[random.below(edits.size())];
    std::string text = spliced(parsed.document->source(), edit.splice);
    std::optional<Verdict> verdict = verdict_on(graph.schema, text);
    if (verdict && verdict->conformity == conformity)
      return broken_document(std::move(text), std::move(*verdict), edit);
  }
  return std::nullopt;
}

std::optional<MadeDocument> random_document(const Graph& graph, const DocumentOptions& options, Random& random) {
  const bool is_valid = options.conformity == Conformity::valid;
  std::optional<std::uint64_t> size = options.size;
  if (size && *size < graph[root_slot].least + (is_valid ? 0 : room_for_edit)) return std::nullopt;
  if (size && !is_valid) *size -= room_for_edit;
  for (std::uint64_t tries = 0; tries < random_tries; ++tries) {
    std::string text = random_text(graph, random, size);
    std::optional<MadeDocument> made;
    if (!is_valid) {
      made = with_random_rule_broken(graph, std::move(text), options.conformity, random);
    } else if (is_valid_document(graph.schema, text, false)) {  // Each string has been held to its format already.
      made = MadeDocument{std::move(text)};
    }
    if (made && made->text.size() <= options.size.value_or(unlimited)) return made;
  }
  return std::nullopt;
}

}  // namespace
}  // namespace make

struct Documents::Plan {
  make::Graph graph;
  DocumentOptions options;
  std::vector<MadeDocument> confirmed;  ///< The systematic ones. They also stand in for a random one that fails.
};

Documents::Documents(const Schema& schema, const DocumentOptions& options) {
  if (options.size > make::max_document_size) fail("a document from a schema can have at most 100 MB");
  const bool is_valid = options.conformity == Conformity::valid;
  auto plan = std::make_shared<Plan>(Plan{make::solve(schema, {.with_breaches = !is_valid}), options});
  const make::Graph& graph = plan->graph;
  if (graph[make::root_slot].shapes.empty()) make::fail_for_no_document(graph);
  std::vector<MadeDocument>& confirmed = plan->confirmed;
  const std::uint64_t count =
      options.size ? unlimited : options.count;  // Any may be the only one that is small enough.
  confirmed = is_valid ? make::systematic_valid(graph, count) : make::RuleBreaker(graph, options.conformity).run(count);
  if (Random random(0); confirmed.empty()) {
    if (auto made = make::random_document(graph, {options.conformity}, random)) confirmed.push_back(std::move(*made));
  }
  if (confirmed.empty()) {
    const std::string place = schema.place(schema.root).describe();
    if (is_valid) fail("{}: no document can be made: none was found that all validators would take", place);
    fail("{}: no document can be made that breaks exactly one {}", place,
         options.conformity == Conformity::invalid ? "rule" : "format");
  }
  if (options.size) {
    const auto size_of = [](const MadeDocument& each) { return each.text.size(); };
    const std::size_t least = size_of(*std::ranges::min_element(confirmed, {}, size_of));
    if (least > *options.size) {
      fail("{}: no document can be made with {} bytes: the smallest that was found has {}",
           schema.place(schema.root).describe(), *options.size, least);
    }
    std::erase_if(confirmed, [&](const MadeDocument& each) { return size_of(each) > *options.size; });
  }
  plan_ = std::move(plan);
}

std::uint64_t Documents::systematic() const { return plan_->options.size ? 0 : plan_->confirmed.size(); }

MadeDocument Documents::at(std::uint64_t number) const {
  const std::vector<MadeDocument>& confirmed = plan_->confirmed;
  if (number < systematic()) return confirmed[number];
  Random random(plan_->options.seed, number);
  std::optional<MadeDocument> made = make::random_document(plan_->graph, plan_->options, random);
  if (!made) made = confirmed[random.below(confirmed.size())];
  if (const auto size = plan_->options.size) made->text.resize(*size, ' ');
  return std::move(*made);
}

}  // namespace jostle::schema

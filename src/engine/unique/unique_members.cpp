#include "engine/unique/unique_members.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <random>
#include <utility>

#include "base/format.hpp"
#include "base/hash.hpp"
#include "base/http_status.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "engine/steady_words.hpp"
#include "json/compare.hpp"
#include "json/parse.hpp"
#include "json/pattern.hpp"
#include "json/pointer.hpp"
#include "json/relaxed.hpp"
#include "target/rpc.hpp"

namespace jostle::engine {
namespace {

// How many of the likeliest candidates are tried alone, in pairs and in threes.
constexpr std::size_t most_singles = 40;
constexpr std::size_t most_in_pairs = 10;
constexpr std::size_t most_in_threes = 6;

/// Of scarce values, for one case. If it takes more than half of these to find a free one, few are left.
constexpr int most_draws = 12;
constexpr std::size_t most_refusal_bytes = 4096;

bool may_be_unique(const json::Document& document, json::TokenId id) {
  return document.kind(id) == json::Kind::string || document.kind(id) == json::Kind::number;
}

/// Higher for a member that the refusal speaks of, or whose name is usual for a key.
int likelihood(const json::Document& document, json::TokenId id, const std::string& refusal) {
  constexpr auto keys = std::to_array<std::string_view>(
      {"id", "name", "mail", "key", "slug", "sku", "code", "login", "title", "number", "ref", "reference", "handle"});
  const std::string name = document.is_member(id) ? lower_case(document.content(id - 1)) : "";
  const bool is_text = document.kind(id) == json::Kind::string;
  const std::string value = lower_case(is_text ? document.content(id) : document.text(id));
  const auto is_spoken_of = [&](const std::string& text) {
    return text.size() > 2 && refusal.find(text) != std::string::npos;
  };
  const bool is_key = std::ranges::any_of(keys, [&](std::string_view key) { return name.ends_with(key); });
  return (is_spoken_of(name) || is_spoken_of(value) ? 4 : 0) + (is_key ? 2 : 0) + (is_text ? 1 : 0);
}

/// In text that is not JSON: the string that follows the name of a baseline's member, up to its next quote.
std::optional<json::Span> string_after_name(std::string_view bytes, const json::Document& baseline, json::TokenId id) {
  if (!baseline.is_member(id) || baseline.kind(id) != json::Kind::string) return std::nullopt;
  const json::Offset name = baseline.entry(id).begin;
  const std::string_view lead = baseline.text(json::Span{name, baseline.span(id).begin + 1});
  // Another object may have a member of that name too.
  const std::size_t at = bytes.find(lead, name) == name ? name : bytes.find(lead);
  if (at == std::string_view::npos) return std::nullopt;
  const std::size_t end = std::min(bytes.find('"', at + lead.size()), bytes.size() - 1) + 1;
  return json::Span{static_cast<json::Offset>(at + lead.size() - 1), static_cast<json::Offset>(end)};
}

struct ValueInCase {
  std::optional<json::Span> span;
  bool is_edited;
};

/// Where the case has the value of a baseline's token: at its pointer, or else wherever it has its very text. That
/// covers a case that has moved it, and one that is not JSON.
ValueInCase value_in_case(std::string_view bytes, const std::optional<json::Document>& parsed,
                          const json::Document& baseline, json::TokenId id) {
  const auto same = parsed ? json::resolve(*parsed, json::parse_pointer(json::pointer_to(baseline, id))) : std::nullopt;
  if (parsed && same)
    return {parsed->span(*same), json::first_difference({&baseline, id}, {&*parsed, *same}).has_value()};
  const std::string_view entry = baseline.text(baseline.entry(id));
  const std::size_t at = bytes.find(entry);
  if (at == std::string_view::npos) return {parsed ? std::nullopt : string_after_name(bytes, baseline, id), true};
  const auto end = static_cast<json::Offset>(at + entry.size());
  return {json::Span{end - baseline.span(id).size(), end}, false};
}

}  // namespace

bool may_be_duplicate(const target::Reply& reply) {
  if (target::is_refusal_of_tool(reply)) return true;
  return reply.ending == target::Ending::answered &&
         (reply.code == http_status::bad_request || reply.code == http_status::conflict ||
          reply.code == http_status::unprocessable);
}

// Not from the seed: the server may still have the values of an earlier run.
UniqueMembers::UniqueMembers(const finding::Uniqueness& known)
    : members_(known.members), next_number_(std::random_device()()) {
  if (known.status != 0) duplicate_ = Refusal{known.status, {known.words.begin(), known.words.end()}};
}

finding::Uniqueness UniqueMembers::known() const {
  if (!duplicate_) return {members_};
  return {members_, duplicate_->status, {duplicate_->words.begin(), duplicate_->words.end()}};
}

std::vector<std::string> UniqueMembers::names() const {
  std::vector<std::string> all;
  for (const Member& member : members_) add_once(all, member.shape);
  return all;
}

bool UniqueMembers::is_duplicate(const target::Reply& reply) const {
  if (!duplicate_ || !may_be_duplicate(reply) || reply.code != duplicate_->status) return false;
  // The other statuses serve for any invalid request too.
  return reply.code == http_status::conflict || std::ranges::includes(steady_words(reply.output), duplicate_->words);
}

bool UniqueMembers::is_surely_duplicate(const target::Reply& reply) const {
  return duplicate_ && is_duplicate(reply) && reply.code == http_status::conflict &&
         std::ranges::includes(steady_words(reply.output), duplicate_->words);
}

std::optional<json::FreshValue> UniqueMembers::Site::fresh_in(std::string_view bytes, std::uint64_t number) const {
  if (!in_case) return std::nullopt;
  const std::string_view text = bytes.substr(in_case->begin, in_case->size());
  return is_edited ? json::fresh_edited_value(text, in_baseline, member->form, number)
                   : json::fresh_value(text, member->form, number);
}

std::vector<UniqueMembers::Site> UniqueMembers::sites_in(std::string_view bytes, std::string_view baseline) const {
  // A fixture with comments is also sent as it is written.
  const json::Document document = json::parse_relaxed(std::string(baseline), "the baseline").document;
  const auto parsed = json::try_parse(std::string(bytes), {.allow_ambiguous = true}).document;
  std::vector<Site> sites;
  for (const Member& member : members_) {
    for (const json::TokenId id : json::Pattern(member.shape).find_all(document)) {
      if (!may_be_unique(document, id)) continue;
      const auto [span, is_edited] = value_in_case(bytes, parsed, document, id);
      sites.push_back({&member, std::string(document.text(id)), span, is_edited});
    }
  }
  return sites;
}

bool UniqueMembers::are_changed_in(std::string_view bytes, std::string_view baseline) const {
  return !empty() && std::ranges::any_of(sites_in(bytes, baseline), &Site::is_edited);
}

target::Reply UniqueMembers::send_fresh(std::string_view bytes, std::string_view baseline, const Send& send) const {
  std::vector<Site> sites = sites_in(bytes, baseline);
  const bool has_own_value = std::erase_if(sites, [&](const Site& site) { return !site.fresh_in(bytes, 0); }) > 0;
  target::Reply reply = send_numbered(bytes, sites, next_number_.fetch_add(sites.size()), send);
  if (!is_duplicate(reply)) return reply;
  if (std::optional<target::Reply> failure = has_own_value ? failure_of_like_case(bytes, baseline, send) : std::nullopt)
    return std::move(*failure);
  if (sites.empty()) return reply;
  const auto scarce = std::ranges::find_if(sites, [](const Site& site) { return site.member->is_scarce; });
  for (int draw = 1; draw <= (scarce == sites.end() ? 1 : most_draws); ++draw) {
    // The values that are taken lie side by side, so the next ones would be taken too.
    const std::uint64_t elsewhere = std::random_device()();
    reply = send_numbered(bytes, sites, elsewhere, send);
    if (is_duplicate(reply)) continue;
    if (draw > most_draws / 2) {
      fail(
          "the server has had most values of the form that it takes for {}, so further cases would test nothing; "
          "--reset can put its state back before each case",
          visible(scarce->member->shape));
    }
    next_number_ = elsewhere + sites.size();
    break;
  }
  return reply;
}

/// For a case with a string of its own that the server has already: sends one with other letters. If the server
/// breaks down on that, it is for what the two have in common. If it does not, that says nothing about the case.
std::optional<target::Reply> UniqueMembers::failure_of_like_case(std::string_view bytes, std::string_view baseline,
                                                                 const Send& send) const {
  std::vector<Site> sites = sites_in(bytes, baseline);
  bool has_like_value = false;
  for (Site& site : sites) {
    if (!site.in_case || site.fresh_in(bytes, 0)) continue;
    const std::string text(bytes.substr(site.in_case->begin, site.in_case->size()));
    if (!text.starts_with('"') || !json::try_parse(text).document) continue;
    site.is_edited = false;
    has_like_value = has_like_value || site.fresh_in(bytes, 0).has_value();
  }
  if (!has_like_value) return std::nullopt;
  target::Reply reply = send_numbered(bytes, sites, next_number_.fetch_add(sites.size()), send);
  return target::is_trouble(reply) && !reply.leaves_it_running() ? std::optional(std::move(reply)) : std::nullopt;
}

/// Passes over a value whose mark the reply is likely to have anyway.
std::optional<json::FreshValue> UniqueMembers::unmistakable_value(const Site& site, std::string_view bytes,
                                                                  std::uint64_t number) const {
  for (int draw = 0;; ++draw, number = hash(std::to_string(number))) {
    std::optional<json::FreshValue> fresh = site.fresh_in(bytes, number);
    if (!fresh || draw == most_draws) return fresh;
    if (bytes.find(fresh->mark) == std::string_view::npos && !recent_.contain(fresh->mark)) return fresh;
  }
}

target::Reply UniqueMembers::send_numbered(std::string_view bytes, std::span<const Site> sites,
                                           std::uint64_t first_number, const Send& send) const {
  std::map<json::Offset, std::pair<json::Span, json::FreshValue>> changes;
  std::map<std::string_view, std::uint64_t> numbers;  // Values that were equal stay so.
  for (const Site& site : sites) {
    const std::uint64_t number = numbers.try_emplace(site.in_baseline, first_number + numbers.size()).first->second;
    if (auto fresh = unmistakable_value(site, bytes, number); fresh && site.in_case)
      changes.try_emplace(site.in_case->begin, *site.in_case, std::move(*fresh));
  }
  std::string sent;
  std::size_t copied = 0;
  for (const auto& [begin, change] : changes) {
    if (begin < copied) continue;
    sent.append(bytes.substr(copied, begin - copied)).append(change.second.text);
    copied = change.first.end;
  }
  target::Reply reply = send(sent.append(bytes.substr(copied)));
  for (const auto& [begin, change] : changes) {
    for (std::string* text : {&reply.output, &reply.errors})
      *text = replaced(std::move(*text), change.second.mark, change.second.was);
    for (target::Reply& later : reply.later)
      later.output = replaced(std::move(later.output), change.second.mark, change.second.was);
  }
  recent_.add(reply);
  return reply;
}

std::vector<UniqueMembers::Member> UniqueMembers::candidates(std::string_view baseline, const target::Reply& refusal) {
  const json::Document document = json::parse(std::string(baseline), "the baseline");
  const std::vector<json::TokenId> parents = document.parents();
  const std::string words = lower_case(refusal.output.substr(0, most_refusal_bytes));
  std::multimap<int, Member, std::greater<>> ranked;
  std::set<std::string> shapes;
  for (json::TokenId id = json::root; id < document.size(); ++id) {
    if (!may_be_unique(document, id)) continue;
    std::string shape = json::shape_of(document, parents, id);
    if (!shapes.insert(shape).second) continue;
    std::vector<Member> forms;
    for (const json::FreshForm form :
         {json::FreshForm::same_length, json::FreshForm::longer, json::FreshForm::last_digits}) {
      if (const auto value = json::fresh_value(document.text(id), form, 0))
        forms.push_back({shape, form, value->is_scarce});
    }
    std::ranges::stable_sort(forms, {}, &Member::is_scarce);
    for (Member& member : forms) ranked.emplace(likelihood(document, id, words), std::move(member));
  }
  std::vector<Member> all;
  for (auto& [rank, member] : ranked) all.push_back(std::move(member));
  all.resize(std::min(all.size(), most_singles));
  return all;
}

/// They are if fresh values are taken each time, and the same ones only once. Otherwise a change may merely have
/// mended a fixture that is wrong.
bool UniqueMembers::are_unique(std::vector<Member> members, std::string_view baseline, const Send& send) {
  const std::size_t known = members_.size();
  std::ranges::move(members, std::back_inserter(members_));
  const std::uint64_t number = next_number_;
  if (send(baseline).succeeded()) {
    const std::uint64_t unused = next_number_.exchange(number);
    const target::Reply again = send(baseline);
    next_number_ = unused;
    if (may_be_duplicate(again) && send(baseline).succeeded()) {
      duplicate_ = Refusal{again.code, steady_words(again.output)};
      for (const std::string& word : steady_words(baseline)) duplicate_->words.erase(word);
      return true;
    }
  }
  members_.resize(known);
  return false;
}

bool UniqueMembers::find(std::string_view baseline, const target::Reply& refusal, const Send& send) {
  // The search sends values twice on purpose, and send_fresh() must not draw others then.
  std::optional<Refusal> known = std::exchange(duplicate_, std::nullopt);
  if (find_among(candidates(baseline, refusal), baseline, send)) return true;
  duplicate_ = std::move(known);
  return false;
}

bool UniqueMembers::find_among(std::span<const Member> all, std::string_view baseline, const Send& send) {
  const auto try_together = [&](std::vector<Member> some) {
    const bool are_distinct = std::ranges::adjacent_find(some, {}, &Member::shape) == some.end();
    return are_distinct && are_unique(std::move(some), baseline, send);
  };
  if (std::ranges::any_of(all, [&](const Member& one) { return try_together({one}); })) return true;
  for (std::size_t second = 1; second < std::min(all.size(), most_in_pairs); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      if (try_together({all[first], all[second]})) return true;
    }
  }
  for (std::size_t third = 2; third < std::min(all.size(), most_in_threes); ++third) {
    for (std::size_t second = 1; second < third; ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        if (try_together({all[first], all[second], all[third]})) return true;
      }
    }
  }
  return false;
}

}  // namespace jostle::engine

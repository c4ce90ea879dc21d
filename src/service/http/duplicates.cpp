#include "service/http/duplicates.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/http_status.hpp"
#include "base/words.hpp"
#include "json/parse.hpp"
#include "json/pattern.hpp"
#include "service/http/offers.hpp"
#include "service/http/scripts.hpp"

namespace jostle::service {
namespace {

/// Each can take a few hundred requests.
constexpr unsigned most_searches = 5;

bool mentions_duplicate(const target::Reply& reply) {
  constexpr auto words = std::to_array<std::string_view>({"already", "duplicate", "in use", "taken", "unique"});
  const std::string text = lower_case(reply.output.substr(0, 4096) + reply.errors);
  return reply.code == http_status::conflict ||
         std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != std::string::npos; });
}

bool is_server_error(const target::Reply& reply) {
  return reply.ending == target::Ending::answered && reply.code >= 500;
}

}  // namespace

/// The search knows a duplicate only as a refusal.
target::Reply Duplicates::as_refusal(target::Reply reply) {
  const std::string id = reply.succeeded() && overwrites_ ? id_in(reply.output, shape_->noun) : "";
  if ((crashes_ && is_server_error(reply)) || (!id.empty() && !ids_.insert(id).second))
    reply.code = http_status::conflict;
  return reply;
}

bool Duplicates::find_members(std::string_view body, const target::Reply& reply, const SendBody& send) {
  if (body.empty() || !reply.operation.empty()) return false;
  const bool crashed_before = std::exchange(crashes_, crashes_ || is_server_error(reply));
  const SendBody plainly = [&](std::string_view bytes) { return as_refusal(send(bytes)); };
  const bool is_found =
      members_.find(body, reply, [&](std::string_view bytes) { return members_.send_fresh(bytes, bytes, plainly); });
  if (!is_found) crashes_ = crashed_before;
  if (is_server_error(reply) && is_found) crash_ = reply;
  return is_found;
}

target::Reply Duplicates::send(std::string_view body, const SendBody& send) {
  target::Reply reply = members_.send_fresh(body, body, send);
  if (reply.succeeded() || !mentions_duplicate(reply) || ++searches_before_success_ > most_searches ||
      !find_members(body, reply, send))
    return reply;
  return members_.send_fresh(body, body, send);
}

std::optional<target::Reply> Duplicates::repeat(std::string_view body, const target::Reply& first,
                                                const SendBody& send) {
  target::Reply again = body.empty() ? send(body) : members_.send_fresh(body, body, send);
  if (!again.succeeded()) {
    if (++searches_after_success_ <= most_searches && find_members(body, again, send)) return std::nullopt;
    if (is_server_error(again)) crash_ = again;
    return again;
  }
  const std::string id = id_in(first.output, shape_->noun);
  // An id that the client chooses comes back as the body has it.
  const bool is_chosen = body.find(id) != std::string_view::npos && first.code == http_status::created &&
                         again.code == http_status::created;
  if (id.empty() || is_chosen || has_steady_id_ || id != id_in(again.output, shape_->noun)) return std::nullopt;
  ids_.insert(id);
  overwrites_ = shape_->effect == Effect::creates;
  overwrites_ = overwrites_ && ++searches_after_success_ <= most_searches && find_members(body, again, send);
  has_steady_id_ = !overwrites_;
  return std::nullopt;
}

void Duplicates::add_to(Recipe& recipe) const {
  if (members_.empty()) return;
  const json::Document body = json::parse(recipe.step.body.value_or("null"), "a body");
  recipe.uniqueness = members_.known();
  for (const finding::UniqueMember& member : recipe.uniqueness.members) {
    for (const json::TokenId id : json::Pattern(member.shape).find_all(body)) {
      if (body.kind(id) != json::Kind::string && body.kind(id) != json::Kind::number) continue;
      const std::string_view named = trimmed(member.shape, "/*");
      recipe.unique.push_back({.from = target::Fill::From::fresh,
                               .stand_in = std::string(body.text(id)),
                               .member = std::string(named.substr(named.rfind('/') + 1)),
                               .form = member.form});
    }
    if (overwrites_) recipe.id_places.push_back({member.shape, true});
  }
  // The engine leaves a value that a case has changed as it is, and counts on a refusal if the server has that.
  if (crashes_ || overwrites_) recipe = with_unique_fills(std::move(recipe));
}

bool Duplicates::makes_own(const target::Reply& reply) const {
  return !has_steady_id_ && !id_in(reply.output, shape_->noun).empty();
}

std::optional<target::Reply> Duplicates::take_crash() { return std::exchange(crash_, std::nullopt); }

}  // namespace jostle::service

#include "service/http/routes.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "engine/unique/unique_members.hpp"
#include "oracle/later.hpp"
#include "service/http/scripts.hpp"
#include "service/steady_rules.hpp"

namespace jostle::service {
namespace {

/// A value that is drawn from two or three is often the same in a few runs.
constexpr std::size_t runs_to_see_what_varies = 16;
constexpr std::size_t runs_when_short_of_time = 4;

/// With the fixture's values in place of the fresh ones, as the engine will see them.
target::Reply send_like_engine(Sender& sender, const target::Script& script, const Recipe& recipe) {
  engine::UniqueMembers members(recipe.uniqueness);
  const std::string body = recipe.step.body.value_or("");
  return members.send_fresh(body, body, [&](std::string_view bytes) { return sender.send(script, bytes); });
}

/// Unless the places that vary are known, a reply that reads the resource back cannot be compared as a whole.
void set_rules_for_read_back(compare::Rules& rules, target::Script& script, const compare::Rules& given,
                             const std::optional<std::vector<std::string>>& unsteady) {
  if (unsteady) rules.ignore_in_read_back = *unsteady;
  if (rules.output == compare::OutputKind::json) {
    for (const std::string& pattern : given.ignore) add_once(rules.ignore_in_read_back, pattern);
  }
  for (target::Step& step : script.steps) {
    if (!unsteady && step.read_back == target::ReadBack::whole) step.read_back = target::ReadBack::values;
  }
}

}  // namespace

void Routes::add_reply_schemas(std::size_t operation, const std::string& name, schema::Choice& schemas) {
  for (const api_description::Response& response : (*catalogue_)[operation].responses) {
    schema::ReplySchema& reply = schemas.replies.emplace_back(schema::ReplySchema{name, response.status});
    try {
      if (!response.schema || (!name.empty() && !response.status.starts_with('2') && response.status != "default"))
        continue;
      reply.schema = response.schema->get();
      reply.location = response.schema->location;
    } catch (const Error& error) {
      add_once(notes_, formatted("a reply is not checked against its schema: {}", error.what()));
    }
  }
}

Route Routes::route_for(std::size_t operation, target::Script script) {
  schema::Choice schemas{.refs = settings_->setup.schemas.refs};
  const std::optional<api_description::Body>& body = (*catalogue_)[operation].body;
  if (body && body->schema) {
    schemas.input = body->schema->get();
    schemas.input_location = body->schema->location;
  }
  add_reply_schemas(operation, "", schemas);
  for (std::size_t other = 0; other < catalogue_->size(); ++other) {
    const std::string& name = catalogue_->names[other];
    if (std::ranges::count(std::span(script.steps).subspan(script.tested + 1), name, &target::Step::operation) > 0)
      add_reply_schemas(other, name, schemas);
  }
  Route route = sender_->route_with(std::move(script));
  route.schemas = std::move(schemas);
  return route;
}

PlainRequest Routes::plain_request(const FailedRequest& request) {
  return {route_for(request.operation, request.script), request.body, request.reply};
}

/// A list shows its schema only once it has an element.
PlainRequest Routes::request_without_body(Recipe recipe) {
  const bool reads = recipe.step.method == "GET";
  for (const std::size_t other : catalogue_->on_path_of(recipe.operation)) {
    if (!reads || !catalogue_->recipes[other] || (*catalogue_)[other].method != "POST") continue;
    recipe.earlier.push_back({other});
    recipe.reply = sender_->send(script_for(*catalogue_, recipe), "");
  }
  return plain_request({recipe.operation, script_for(*catalogue_, recipe), "", recipe.reply});
}

/// A service that deletes what something else still refers to may fail when it meets that again.
void Routes::try_after_deletions(const Recipe& recipe, const std::function<bool(std::size_t)>& may_follow,
                                 Operation& operation) {
  for (const target::Script& script : scripts_with_early_deletion(*catalogue_, with_unique_fills(recipe), may_follow)) {
    const std::string body = recipe.step.body.value_or("");
    const target::Reply reply = sender_->send(script, body);
    if (sender_->is_failure(reply))
      operation.plain_requests.push_back(plain_request({recipe.operation, script, body, reply}));
  }
}

void Routes::complete(const Recipe& recipe, const std::function<bool(std::size_t)>& may_follow, Operation& operation) {
  const std::size_t index = recipe.operation;
  if (!recipe.step.body) {
    operation.plain_requests.push_back(request_without_body(recipe));
    return;
  }
  std::set<std::string> failing;
  const auto follows = [&](std::size_t other) {
    return may_follow(other) && !failing.contains(catalogue_->names[other]);
  };
  const auto keep = [&](const target::Reply& reply) {
    const target::Script repeatable = script_with_follow_ups(*catalogue_, with_unique_fills(recipe), follows);
    operation.plain_requests.push_back(plain_request({index, repeatable, *recipe.step.body, reply}));
  };
  std::vector<std::string> outputs;
  std::vector<std::string> read_backs;
  target::Script script = script_with_follow_ups(*catalogue_, recipe, follows);
  while (outputs.size() < (sender_->is_short_of_time() ? runs_when_short_of_time : runs_to_see_what_varies)) {
    const target::Reply reply = send_like_engine(*sender_, script, recipe);
    const bool is_success = sender_->is_success(reply);
    if (is_success ? outputs.empty() : sender_->is_failure(reply)) keep(reply);
    if (is_success) {
      outputs.push_back(reply.output);
      if (const target::Reply* const read_back = oracle::read_back_in(reply)) read_backs.push_back(read_back->output);
    } else if (reply.operation.empty() || !failing.insert(reply.operation).second) {
      break;  // The engine says what is wrong when it takes the baseline.
    } else {
      script = script_with_follow_ups(*catalogue_, recipe, follows);
    }
  }
  if (!outputs.empty() && !sender_->is_short_of_time()) try_after_deletions(recipe, follows, operation);
  compare::Rules rules =
      outputs.empty() ? settings_->setup.rules : steady_rules(settings_->setup.rules, *recipe.step.body, outputs);
  set_rules_for_read_back(rules, script, settings_->setup.rules,
                          read_backs.empty() ? std::nullopt : unsteady_places(*recipe.step.body, read_backs));
  for (const target::IdPlace& place : recipe.id_places) operation.pinned.push_back(place.pattern);
  for (const finding::UniqueMember& member : recipe.uniqueness.members) add_once(operation.pinned, member.shape);
  operation.fixture = recipe.step.body;
  operation.route = route_for(index, std::move(script));
  operation.route.rules = std::move(rules);
  operation.route.unique = recipe.uniqueness;
}

}  // namespace jostle::service

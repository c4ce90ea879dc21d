#include "service/http/discovery.hpp"

#include <algorithm>
#include <functional>
#include <memory>
#include <random>
#include <set>
#include <span>
#include <string_view>
#include <utility>

#include "base/format.hpp"
#include "base/http_status.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "finding/replies.hpp"
#include "json/parse.hpp"
#include "service/http/duplicates.hpp"
#include "service/http/offers.hpp"
#include "service/http/refusals.hpp"
#include "service/http/scripts.hpp"
#include "service/inputs/additions.hpp"
#include "service/inputs/search.hpp"
#include "service/inputs/states.hpp"
#include "target/http/script_runner.hpp"

namespace jostle::service {
namespace {

constexpr std::size_t most_failures_kept = 4;
constexpr std::size_t most_changed_decisions = 60;
constexpr std::size_t most_lists_tried = 120;
constexpr unsigned most_hangs = 2;

bool is_not_found(const target::Reply& reply) {
  return reply.code == http_status::not_found || reply.code == http_status::method_not_allowed ||
         reply.code == http_status::not_implemented;
}

std::string reason_for(const target::Reply& reply) {
  const std::string ending = describe_ending(reply);
  if (reply.code == http_status::unauthorized)
    return formatted("{}: the credentials are missing or wrong; give them with --header", ending);
  if (reply.code == http_status::forbidden) return formatted("{}: the credentials do not allow it", ending);
  if (reply.is_redirect()) return formatted("{}, and jostle follows no redirect", ending);
  if (!reply.operation.empty())
    return formatted("{}, which has to come first, gets {}", visible(reply.operation), ending);
  return formatted("no request succeeded: {}", ending);
}

/// Each state alone, and then those that follow each other, since they are usually listed in the order in which a
/// resource has them.
void add_changes_of_state(const Catalogue& catalogue, std::size_t operation,
                          std::vector<std::vector<EarlierRequest>>& lists) {
  constexpr std::size_t longest_chain = 4;
  const std::optional<std::string>& body = catalogue.recipe(operation).step.body;
  const std::optional<api_description::Body>& described = catalogue[operation].body;
  if (!body || !described) return;
  const std::shared_ptr<const schema::Schema> schema = described->schema ? described->schema->get() : nullptr;
  const std::vector<std::string> bodies = with_each_state(*body, schema.get(), described->examples);
  for (std::size_t size = 1; size <= longest_chain; ++size) {
    for (std::size_t start = 0; start + size <= bodies.size(); ++start) {
      std::vector<EarlierRequest>& chain = lists.emplace_back();
      for (const std::string& each : std::span(bodies).subspan(start, size)) chain.push_back({operation, each});
    }
  }
}

/// The likeliest first. The operations must have worked.
std::vector<std::vector<EarlierRequest>> lists_of_earlier_requests(const Catalogue& catalogue,
                                                                   const std::vector<std::size_t>& operations) {
  std::vector<std::vector<EarlierRequest>> lists;
  lists.reserve(operations.size());
  for (const std::size_t one : operations) lists.push_back({EarlierRequest{one}});
  for (const std::size_t one : operations) add_changes_of_state(catalogue, one, lists);
  for (std::size_t second = 0; second < operations.size(); ++second) {
    for (std::size_t one = 0; one < second; ++one)
      lists.push_back({EarlierRequest{operations[one]}, EarlierRequest{operations[second]}});
  }
  return lists;
}

class Discoverer {
 public:
  Discoverer(const DraftContext& context, std::size_t operation, Sender& sender, BasePath& base)
      : context_(&context),
        catalogue_(&context.catalogue),
        index_(operation),
        operation_(&context.catalogue[operation]),
        sender_(&sender),
        base_(&base),
        duplicates_(context.catalogue.shapes[operation]) {
    decisions_.number_of_keys = std::random_device()();
  }

  Discovery run(const std::vector<std::size_t>& writers) {
    try {
      search(writers);
    } catch (const CutOff&) {
      if (!result_.recipe && result_.failures.empty()) throw;
    } catch (const Unsafe& unsafe) {
      result_.recipe.reset();
      result_.problem = unsafe.what();
      result_.may_work_later = true;
    } catch (const Error& error) {
      result_.recipe.reset();
      result_.problem = "no request can be made for it";
      result_.evidence = formatted(": {}", error.what());
    }
    if (result_.recipe) result_.problem = result_.evidence = std::string();
    return std::move(result_);
  }

 private:
  struct Answer {
    Attempt attempt;
    target::Reply reply;
    Recipe request;
  };

  void read_hints() {
    const PathShape& shape = catalogue_->shapes[index_];
    const api_description::Body& body = operation_->body.value();
    hints_.schema = body.schema ? body.schema->get() : nullptr;
    hints_.examples = body.examples;
    if (shape.effect == Effect::creates) hints_.unwanted = own_id_names(shape, hints_.schema.get());
    const bool is_update = operation_->method != "POST" && shape.ends_in_parameter();
    for (std::size_t other = 0; other < catalogue_->size() && is_update; ++other) {
      const bool is_collection = shape.is_right_below(catalogue_->shapes[other]);
      if (is_collection && (*catalogue_)[other].body) hints_.related = (*catalogue_)[other].body->examples;
    }
  }

  void search(const std::vector<std::size_t>& writers) {
    std::optional<std::string> body;
    if (operation_->body && operation_->body->is_json) {
      read_hints();
      body = likely_inputs(hints_).front();
    }
    std::optional<Answer> answer;
    base_->settle(*operation_, [&] { return !is_not_found(answer.emplace(try_request(body)).reply); });
    if (!answer || is_not_found(answer->reply)) answer = try_request(body);
    improve_decisions(body, writers, *answer);
    if (!answer->attempt.is_accepted) describe_refusal(*answer);
    const TryInput attempt = [this](const std::string& input) { return try_request(input).attempt; };
    if (body && !answer->attempt.is_accepted && !answer->attempt.is_final) {
      body = find_accepted_input(hints_, [&](const std::string& input) { return try_further(input, writers); });
    }
    if (!result_.recipe) return;
    if (body && !sender_->is_short_of_time()) {
      const std::optional<std::string> plain = result_.recipe->step.body;
      body = with_more_members(hints_, *body, attempt);
      if (plain != result_.recipe->step.body) result_.recipe->plain_body = plain;
    }
    find_out_if_used_up(*result_.recipe);
    if (body && hints_.schema) add_branches(*body, attempt);
  }

  void add_branches(const std::string& body, const TryInput& attempt) {
    const Recipe first = result_.recipe.value();
    for (const std::string& other : other_branches(*hints_.schema, json::parse(body, "a body"))) {
      if (sender_->is_short_of_time() || !attempt(other).is_accepted) continue;
      with_more_members(hints_, other, attempt);
      result_.branches.push_back(std::exchange(result_.recipe, first).value());
    }
  }

  /// A body that gets a new refusal may have got as far as a reference that is still wrong.
  Attempt try_further(const std::string& body, const std::vector<std::size_t>& writers) {
    Answer answer = try_request(body);
    if (!answer.attempt.is_accepted && wordings_.insert(answer.attempt.wording).second)
      improve_decisions(body, writers, answer);
    return answer.attempt;
  }

  void improve_decisions(const std::optional<std::string>& body, const std::vector<std::size_t>& writers,
                         Answer& answer) {
    improve_supplies(body, answer);
    try_earlier_operations(body, writers, answer);
  }

  /// Changes one decision at a time, and keeps the change if that gets further than any request before.
  void improve_supplies(const std::optional<std::string>& body, Answer& answer) {
    wordings_.insert(answer.attempt.wording);
    const auto try_change = [&](std::string_view name, const std::function<void()>& change) {
      if (answer.attempt.is_accepted || ends_search(answer.reply) || ++changed_decisions_ > most_changed_decisions)
        return false;
      const Decisions before = decisions_;
      change();
      Answer other = try_request(body);
      const bool is_new =
          wordings_.insert(other.attempt.wording).second && other.reply.ending == target::Ending::answered;
      const bool is_further = is_new && !other.attempt.is_final && has_got_further(answer.reply, other.reply, name);
      if (!other.attempt.is_accepted && !is_further) {
        decisions_ = before;
        return false;
      }
      answer = std::move(other);
      return true;
    };
    for (const SupplyChoice& choice : draft(body).choices) {
      for (std::size_t supply = 1; supply < choice.supplies; ++supply)
        try_change(choice.name, [&] { decisions_.supplies[choice.key] = supply; });
    }
    const Recipe recipe = draft(body).recipe;
    if (std::ranges::any_of(recipe.makers, [this](const auto& maker) {
          return maker && catalogue_->recipe(maker->operation).plain_body;
        }))
      try_change("", [this] { decisions_.wants_plain = true; });
  }

  /// One that has worked brings those that it needs itself, so chains grow from round to round.
  void try_earlier_operations(const std::optional<std::string>& body, std::vector<std::size_t> writers,
                              Answer& answer) {
    if (answer.attempt.is_accepted) return;
    const Recipe recipe = draft(body).recipe;
    std::erase_if(writers, [&](std::size_t other) { return !acts_on_resource_of(other, recipe); });
    const Decisions before = decisions_;
    for (const std::vector<EarlierRequest>& list : lists_of_earlier_requests(*catalogue_, writers)) {
      if (ends_search(answer.reply) || ++lists_tried_ > most_lists_tried) return;
      decisions_.earlier = list;
      Answer other = try_request(body);
      // Only a resource in the right state may get as far as the check of a reference.
      if (!other.attempt.is_final && !wordings_.contains(other.attempt.wording)) improve_supplies(body, other);
      if (other.attempt.is_accepted) {
        answer = std::move(other);
        return;
      }
      decisions_ = before;
    }
  }

  bool acts_on_resource_of(std::size_t other, const Recipe& recipe) const {
    const std::set<std::optional<Instance>> needed(recipe.makers.begin(), recipe.makers.end());
    const auto is_needed = [&](const std::optional<Instance>& maker) { return maker && needed.contains(maker); };
    return !needed.contains(Instance{other, 0}) && std::ranges::any_of(catalogue_->recipe(other).makers, is_needed);
  }

  bool ends_search(const target::Reply& reply) const {
    return reply.code == http_status::unauthorized || reply.code == http_status::method_not_allowed ||
           reply.code == http_status::not_implemented || reply.is_redirect() || hangs_ >= most_hangs ||
           sender_->is_short_of_time();
  }

  RequestDraft draft(const std::optional<std::string>& body) const {
    RequestDraft made = draft_request(*context_, index_, hints_.schema.get(), body, decisions_);
    made.recipe.step.target = base_->target_for(*operation_, made.recipe.step.target);
    return made;
  }

  target::Reply send(const target::Script& script, std::string_view body) {
    try {
      return sender_->send(script, body);
    } catch (const target::Unprepared& unprepared) {
      return {.ending = target::Ending::unsent, .output = unprepared.what()};
    }
  }

  Answer try_request(const std::optional<std::string>& body) {
    RequestDraft made = draft(body);
    target::Script script = script_for(*catalogue_, made.recipe);
    std::vector<std::string> outputs;  // Of successes, with the fresh values still in them.
    const SendBody send_body = [&](std::string_view bytes) {
      target::Reply reply = send(script, bytes);
      if (sender_->is_success(reply)) outputs.push_back(reply.output);
      return reply;
    };
    const std::string bytes = made.recipe.step.body.value_or("");
    target::Reply reply = body ? duplicates_.send(bytes, send_body) : send_body("");
    if (sender_->is_success(reply) && made.has_keys && decisions_.keys == Keys::unused) {
      decisions_.keys = sender_->is_success(send_body(bytes)) ? Keys::fresh : Keys::as_given;
      return try_request(body);
    }
    if (sender_->is_success(reply) && operation_->method != "GET") {
      // What works only once is of no use for cases.
      if (std::optional<target::Reply> refusal = duplicates_.repeat(bytes, reply, send_body)) {
        reply = std::move(*refusal);
        works_only_once_ = true;
      }
    }
    duplicates_.add_to(made.recipe);
    if (std::optional<target::Reply> crash = duplicates_.take_crash())
      keep_failure(script_with_duplicate(*catalogue_, with_unique_fills(made.recipe)), bytes, *crash);
    if (sender_->is_success(reply)) {
      made.recipe.reply = reply;
      made.recipe.changing = changing_values(outputs.front(), outputs.back());
      made.recipe.makes_own = duplicates_.makes_own(reply);
      result_.recipe = std::move(made.recipe);
      return {{.is_accepted = true}, std::move(reply)};
    }
    if (sender_->is_failure(reply) && !works_only_once_)
      keep_failure(script_for(*catalogue_, with_unique_fills(made.recipe)), bytes, reply);
    return {refused(reply), std::move(reply), std::move(made.recipe)};
  }

  Attempt refused(const target::Reply& reply) {
    hangs_ += reply.ending == target::Ending::timed_out ? (operation_->method == "GET" ? most_hangs : 1) : 0;
    const bool is_final =
        ends_search(reply) || reply.code == http_status::forbidden || reply.ending == target::Ending::unsent ||
        (reply.code == http_status::not_found && !result_.recipe && !catalogue_->shapes[index_].parameters.empty());
    return {.refusal = reply.output, .wording = wording_of_refusal(reply), .is_final = is_final && !result_.recipe};
  }

  void keep_failure(target::Script script, const std::string& body, const target::Reply& reply) {
    // Such an operation may rightly wait for events.
    if (operation_->method == "GET" && reply.ending == target::Ending::timed_out) return;
    const std::vector<std::string> last = last_lines(reply.errors, 1);
    const std::string kind =
        wording_of_refusal(reply) + (last.empty() ? "" : finding::wording_of("rejected", last.front()));
    if (result_.failures.size() < most_failures_kept && kinds_of_failure_.insert(kind).second)
      result_.failures.push_back(as_failure_of_its_step({index_, std::move(script), body, reply}));
  }

  /// A request that has to come first may fail too, and then this operation was sent nothing.
  FailedRequest as_failure_of_its_step(FailedRequest failure) const {
    const std::string name = std::exchange(failure.reply.operation, "");
    if (name.empty()) return failure;
    std::vector<target::Step> steps = std::move(failure.script.steps);
    while (steps.back().operation != name) steps.pop_back();
    const std::vector<api_description::Operation>& all = catalogue_->description.operations;
    failure.operation =
        static_cast<std::size_t>(std::ranges::find(all, name, &api_description::Operation::name) - all.begin());
    failure.body = steps.back().body.value_or("");
    failure.script = {.tested = steps.size() - 1};
    failure.script.steps = std::move(steps);
    return failure;
  }

  void describe_refusal(const Answer& answer) {
    const target::Reply& reply = answer.reply;
    result_.problem = works_only_once_
                          ? formatted("it accepts a request only once, and then answers {}", describe_ending(reply))
                          : reason_for(reply);
    if (reply.ending == target::Ending::unsent)
      result_.problem =
          reply.output.empty() ? "its body may name what jostle has not made" : "what it needs could not be made";
    const std::string_view said = trimmed(reply.output.empty() ? reply.errors : reply.output);
    const std::vector<Supply>& path = answer.request.path;
    if (reply.code == http_status::not_found && !path.empty() && path.back().kind != Supply::Kind::produced) {
      const std::string& name = operation_->parameters[catalogue_->shapes[index_].parameters.back()].name;
      const std::optional<std::size_t> maker = context_->supplies.maker_without_recipe(index_);
      result_.problem = maker ? formatted("its {{{}}} would come from {}, which is not tested", visible(name),
                                          visible((*catalogue_)[*maker].name()))
                              : formatted("HTTP 404, and no operation makes its {{{}}}", visible(name));
    }
    const std::optional<std::string>& body = answer.request.step.body;
    result_.evidence = body ? formatted("\n  body: {}", visible(excerpt(*body, 0, 300))) : "";
    if (!said.empty()) result_.evidence += formatted("\n  reply: {}", visible(excerpt(said, 0, 300)));
    result_.may_work_later = !ends_search(reply);
  }

  void find_out_if_used_up(Recipe& recipe) {
    const auto is_set = [](const std::optional<Instance>& maker) { return maker.has_value(); };
    if (operation_->method != "POST" || std::ranges::none_of(recipe.makers, is_set)) return;
    const target::Script script = script_with_repeat(*catalogue_, with_unique_fills(recipe));
    const target::Reply reply = send(script, recipe.step.body.value_or(""));
    recipe.uses_up = !sender_->is_success(reply);
    if (sender_->is_failure(reply)) keep_failure(script, recipe.step.body.value_or(""), reply);
  }

  const DraftContext* context_;
  const Catalogue* catalogue_;
  std::size_t index_;
  const api_description::Operation* operation_;
  Sender* sender_;
  BasePath* base_;
  InputHints hints_;
  Decisions decisions_;
  Duplicates duplicates_;
  Discovery result_;
  std::set<std::string> wordings_;
  std::set<std::string> kinds_of_failure_;
  std::size_t changed_decisions_ = 0;
  std::size_t lists_tried_ = 0;  ///< Of earlier requests.
  unsigned hangs_ = 0;
  bool works_only_once_ = false;
};

}  // namespace

Discovery discover(const DraftContext& context, std::size_t operation, const std::vector<std::size_t>& writers,
                   Sender& sender, BasePath& base) {
  return Discoverer(context, operation, sender, base).run(writers);
}

}  // namespace jostle::service

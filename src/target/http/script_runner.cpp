#include "target/http/script_runner.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "base/format.hpp"
#include "base/http_status.hpp"
#include "base/text.hpp"
#include "json/string.hpp"
#include "target/http/script_values.hpp"

namespace jostle::target {
namespace {

/// A fresh value may be taken by chance.
constexpr int tries_to_prepare = 3;

/// A refused request may leave something behind after all.
constexpr unsigned most_uses_of_a_spare = 32;

constexpr std::size_t largest_shared_reply = 256U << 10;

bool is_success(const Reply& reply) { return reply.ending == Ending::answered && reply.succeeded(); }

/// An answer that is too large to read is no failure of the case.
bool is_failure_of_step(const Reply& reply) { return is_trouble(reply) && reply.ending != Ending::flooded; }

}  // namespace

// Not from the seed: the server may still have the values of an earlier run.
ScriptRunner::ScriptRunner(const Endpoint& endpoint, Send send)
    : endpoint_(&endpoint), send_(std::move(send)), next_number_(std::random_device()()) {}

void ScriptRunner::forget() {
  const std::scoped_lock lock(mutex_);
  spares_.clear();
  broken_.clear();
  too_large_.clear();
}

std::optional<std::string> ScriptRunner::value_of(const Fill& fill, const Progress& progress) {
  if (fill.is_fresh()) return fresh_value_of(fill, next_number_++);
  const std::optional<Done>& done = progress[fill.step];
  if (!done) return std::nullopt;
  if (fill.from == Fill::From::fill) return done->values.at(whole_number(fill.pointer).value_or(0));
  if (fill.from == Fill::From::etag) return json::quote(done->etag.empty() ? "*" : done->etag);
  if (fill.from == Fill::From::location) return last_segment_of(done->location);
  return scalar_in(fill.from == Fill::From::reply ? done->reply : done->body, fill.pointer);
}

std::optional<HttpResult> ScriptRunner::send_step(const Script& script, std::size_t index, Request request,
                                                  Progress& progress) {
  const Step& step = script.steps[index];
  Done done;
  for (const Fill& fill : step.fills) {
    std::optional<std::string> value = value_of(fill, progress);
    if (!value) return std::nullopt;
    done.values.push_back(std::move(*value));
  }
  const std::optional<Address> address = address_of(*endpoint_, step, done.values);
  if (!address) return std::nullopt;
  const bool is_tested = index == script.tested;
  if (step.body) done.body = with_values(is_tested ? request.bytes : *step.body, step.fills, done.values);
  const std::string baseline = is_tested && step.body ? with_values(request.baseline, step.fills, done.values) : "";
  request.bytes = done.body;
  request.baseline = baseline;
  request.address = &*address;
  HttpResult result = send_(request);
  if (step.operation != script.steps[script.tested].operation) result.reply.operation = step.operation;
  progress[index].reset();
  if (!is_success(result.reply)) return result;
  if (index + 1 < script.steps.size()) {
    done.reply = result.reply.output;
    done.location = result.location;
    done.etag = result.etag;
    progress[index] = std::move(done);
  }
  return result;
}

/// Returns the result of a step that meets trouble.
std::optional<HttpResult> ScriptRunner::prepare(const Script& script, const Request& request, Progress& progress) {
  progress.assign(script.steps.size(), std::nullopt);
  for (std::size_t index = 0; index < script.tested; ++index) {
    const Step& step = script.steps[index];
    const int tries = std::ranges::any_of(step.fills, &Fill::is_fresh) ? tries_to_prepare : 1;
    std::optional<HttpResult> result;
    for (int tried = 0; tried < tries && !progress[index]; ++tried) {
      if (tried > 0) next_number_ = std::random_device()();  // Values that are taken lie side by side.
      result = send_step(script, index, request, progress);
      if (!result) throw Unprepared(formatted("no earlier reply has the value that {} needs", visible(step.operation)));
      if (is_trouble(result->reply)) return result;
    }
    if (result && !progress[index]) {
      throw Unprepared(formatted("{}, which has to come first, gets {}: {}", visible(step.operation),
                                 describe_ending(result->reply),
                                 visible(excerpt(endpoint_->headers.masked(result->reply.output, ""), 0, 200))));
    }
  }
  return std::nullopt;
}

ScriptRunner::Spare ScriptRunner::take_spare(const std::shared_ptr<const Script>& script) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(spares_, [&](const Spare& spare) { return spare.script != script; });
  if (spares_.empty()) return {script};
  Spare spare = std::move(spares_.back());
  spares_.pop_back();
  return spare;
}

HttpResult ScriptRunner::run(const std::shared_ptr<const Script>& script, const Request& request) {
  const bool may_reuse = script->tested > 0 && !request.is_alone && !request.is_exact;
  Spare spare = may_reuse ? take_spare(script) : Spare{script};
  for (;; spare.uses = 0) {
    if (std::optional<HttpResult> trouble = spare.uses == 0 ? prepare(*script, request, spare.progress) : std::nullopt)
      return std::move(*trouble);
    std::optional<HttpResult> result = send_step(*script, script->tested, request, spare.progress);
    if (!result) throw Unprepared("no earlier reply has the value that it needs");
    const Reply& reply = result->reply;
    if (is_success(reply)) return follow_up(*script, request, spare.progress, std::move(*result));
    // The server may have lost them, as when another job's case has ended it.
    if (spare.uses > 0 && (reply.code == http_status::not_found || reply.code == http_status::gone)) continue;
    if (may_reuse && !is_trouble(reply) && ++spare.uses < most_uses_of_a_spare) {
      const std::scoped_lock lock(mutex_);
      spares_.push_back(std::move(spare));
    }
    return std::move(*result);
  }
}

bool ScriptRunner::is_left_out(const Step& step, const Request& request) {
  if (!step.is_shared) return false;
  const std::scoped_lock lock(mutex_);
  const bool is_worth_any_size = request.is_alone || request.is_exact || request.bytes == request.baseline;
  return broken_.contains(step.operation) || (too_large_.contains(step.operation) && !is_worth_any_size);
}

HttpResult ScriptRunner::follow_up(const Script& script, const Request& request, Progress& progress, HttpResult own) {
  // A 200 in place of a 201 may be about something that was there before.
  const bool may_write = own.reply.code == script.status;
  for (std::size_t index = script.tested + 1; index < script.steps.size(); ++index) {
    const Step& step = script.steps[index];
    if ((!may_write && step.method != "GET") || is_left_out(step, request)) continue;
    std::optional<HttpResult> result = send_step(script, index, request, progress);
    if (!result) continue;
    Reply& reply = result->reply;
    if (is_failure_of_step(reply)) {
      if (may_write && reply.ending == Ending::answered) clean_up_after(script, index, request, progress);
      if (step.is_shared && reply.ending == Ending::answered)
        result->has_broken_server = still_fails(script, index, request, progress);
      return std::move(*result);
    }
    if (step.is_shared && (reply.output.size() > largest_shared_reply || reply.ending == Ending::flooded)) {
      const std::scoped_lock lock(mutex_);
      too_large_.insert(step.operation);
    }
    if (is_success(reply) && (!step.is_shared || keep_own_elements(step, progress, reply))) {
      reply.read_back = step.read_back;
      own.reply.later.push_back(std::move(reply));
    }
  }
  return own;
}

/// What other cases have written says nothing about this one. Returns whether anything is left.
bool ScriptRunner::keep_own_elements(const Step& step, const Progress& progress, Reply& list) {
  const std::optional<std::string> key = step.key ? value_of(step.fills[*step.key], progress) : std::nullopt;
  std::optional<std::string> own = key ? with_only_elements_of(list.output, *key) : std::nullopt;
  if (own) list.output = std::move(*own);
  return own.has_value();
}

void ScriptRunner::clean_up_after(const Script& script, std::size_t failed, const Request& request,
                                  Progress& progress) {
  for (std::size_t index = failed + 1; index < script.steps.size(); ++index) {
    if (script.steps[index].method == "DELETE") send_step(script, index, request, progress);
  }
}

/// If it still fails, it would after any other case too.
bool ScriptRunner::still_fails(const Script& script, std::size_t index, const Request& request, Progress& progress) {
  const std::optional<HttpResult> again = send_step(script, index, request, progress);
  if (!again || !is_trouble(again->reply)) return false;
  const std::scoped_lock lock(mutex_);
  broken_.insert(script.steps[index].operation);
  return true;
}

}  // namespace jostle::target

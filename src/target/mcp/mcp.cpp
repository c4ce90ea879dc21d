#include "target/mcp/mcp.hpp"

#include <optional>
#include <random>
#include <set>
#include <span>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "json/parse.hpp"
#include "json/pointer.hpp"
#include "target/http/script_values.hpp"
#include "target/mcp/messages.hpp"
#include "target/rpc.hpp"
#include "target/script.hpp"
#include "target/stream/stream.hpp"

namespace jostle::target {
namespace {

constexpr std::size_t most_pages_of_tools = 1000;

/// A reset between two steps would undo the first, so the stream gets none.
std::unique_ptr<Target> mcp_stream(Spec spec, const os::Stop* stop) {
  spec.stream = Framing::lines;
  if (!spec.script) spec.script = std::make_shared<const Script>();
  return stream_target(spec, stop, Reset({}, Headers({}, "")));
}

/// Anything else would test the server's MCP library, or be no message at all.
bool can_be_arguments(std::string_view bytes) {
  return trimmed(bytes).starts_with('{') && json::try_parse(std::string(bytes), {.allow_ambiguous = true}).document;
}

/// A server has errors to refuse with, so whatever status it exits with, its client has lost it.
Reply as_lost_server(Reply end) {
  if (end.ending != Ending::exited || (end.code == 0 && !end.output.empty())) return end;
  end.errors += formatted("jostle: the server ended: {}\n", describe_ending(end));
  end.ending = Ending::dropped;
  return end;
}

class ToolWorker final : public Worker {
 public:
  ToolWorker(std::unique_ptr<Worker> stream, const Script& script, const Reset& reset)
      : stream_(std::move(stream)), script_(&script), reset_(&reset) {}

  Reply run(const Request& request) override {
    const Script& script = request.script ? *request.script : *script_;
    if (!can_be_arguments(request.bytes) || may_name_foreign_resource(script, request.bytes))
      return {.ending = Ending::unsent};
    reset_->run(request.timeout);
    earlier_end_.reset();
    // Earlier cases may have used up a quota, which a fresh server has again.
    if (prepare(script, request)) {
      stream_->refresh();
      if (const std::optional<std::string> problem = prepare(script, request)) fail("{}", *problem);
    }
    Reply reply = call(script.steps[script.tested], request, script.tested > 0);
    if (script.tested > 0 && !request.is_exact && !request.baseline.empty() && reply.leaves_it_running()) {
      if (std::optional<Reply> death = death_after_answer(request)) reply = std::move(*death);
    }
    reply.earlier_end = earlier_end_;
    return reply;
  }

  std::optional<Reply> await_end(Seconds time) override {
    std::optional<Reply> end = stream_->await_end(time);
    return end ? std::optional(as_lost_server(std::move(*end))) : std::nullopt;
  }
  void refresh() override { stream_->refresh(); }

 private:
  struct Call {
    std::string arguments;
    std::optional<std::string> result;
  };

  /// What the stream does by itself for a single call. Otherwise the next case's first call would meet the death.
  std::optional<Reply> death_after_answer(const Request& request) {
    const Reply next = stream_->run({.bytes = harmless_request_, .timeout = request.timeout, .is_exact = true});
    if (next.earlier_end) return as_lost_server(*next.earlier_end);
    return as_lost_server(next).leaves_it_running() ? std::nullopt : std::optional(as_lost_server(next));
  }

  /// Calls the tools that come first. Returns what is wrong if one of them fails.
  std::optional<std::string> prepare(const Script& script, Request request) {
    calls_.clear();
    request.cuts = {};
    request.lingers = false;
    for (const Step& step : std::span(script.steps).first(script.tested)) {
      request.bytes = step.body ? std::string_view(*step.body) : "{}";
      const Reply reply = call(step, request, true);
      if (calls_.back().result) continue;
      if (reply.ending == Ending::dropped || reply.ending == Ending::signalled)
        earlier_end_ = std::make_shared<const Reply>(reply);
      return formatted(
          "{}, which has to come first, fails: {}", visible(step.operation),
          reply.output.empty() ? describe_failure(reply) : visible(excerpt(tool_refusal(reply.output), 0, 200)));
    }
    return std::nullopt;
  }

  /// Where an earlier call lacks the value, the stand-in stays, and the tool refuses it.
  std::string value_of(const Fill& fill) {
    if (fill.is_fresh()) return fresh_value_of(fill, next_number_++);
    const Call& source = calls_.at(fill.step);
    const std::string& text = fill.from == Fill::From::reply && source.result ? *source.result : source.arguments;
    return scalar_in(text, fill.pointer).value_or(fill.stand_in);
  }

  /// A call that is one of several is not tried again on a fresh process, which would lack the others.
  Reply call(const Step& step, Request request, bool is_one_of_several) {
    std::vector<std::string> values;
    values.reserve(step.fills.size());
    for (const Fill& fill : step.fills) values.push_back(value_of(fill));
    std::string arguments = with_values(request.bytes, step.fills, values);
    const std::string message = tool_call(step.operation, arguments);
    std::vector<std::uint32_t> cuts;
    const std::size_t start = message.size() - arguments.size() - std::string_view("}}").size();
    for (const std::uint32_t cut : request.cuts) {
      if (cut < arguments.size()) cuts.push_back(static_cast<std::uint32_t>(start + cut));
    }
    request.bytes = message;
    request.cuts = cuts;
    if (!request.baseline.empty()) request.baseline = harmless_request_;
    request.is_exact = request.is_exact || is_one_of_several;
    Reply reply = as_lost_server(stream_->run(request));
    if (reply.earlier_end) earlier_end_ = std::make_shared<const Reply>(as_lost_server(*reply.earlier_end));
    std::optional<std::string> result = reply.succeeded() ? tool_result(reply.output) : std::nullopt;
    if (result) {
      reply.output = *result;
    } else if (reply.succeeded() && holds_only_errors(reply.output) && !rpc_internal_error(reply.output)) {
      reply.ending = Ending::refused;
      reply.code = code_of_tool_refusal;
      reply.output = tool_refusal(reply.output);
    }
    calls_.push_back({std::move(arguments), std::move(result)});
    return reply;
  }

  std::unique_ptr<Worker> stream_;
  const Script* script_;
  const Reset* reset_;
  std::string harmless_request_ = tools_request();  ///< It shows that the server lives, and calls no tool.
  std::vector<Call> calls_;                         ///< Of the current case.
  std::shared_ptr<const Reply> earlier_end_;
  /// Not from the seed: the server may still have the values of an earlier run.
  std::uint64_t next_number_ = std::random_device()();
};

class ToolTarget final : public Target {
 public:
  ToolTarget(const Spec& spec, const os::Stop* stop, Reset reset)
      : stream_(mcp_stream(spec, stop)), script_(spec.script), reset_(std::move(reset)) {}

  Traits traits() const override {
    Traits traits = stream_->traits();
    traits.default_jobs = 1;  // A server on stdio expects to be alone with its files.
    return reset_.limit(traits);
  }
  std::unique_ptr<Worker> open() override { return std::make_unique<ToolWorker>(stream_->open(), *script_, reset_); }

 private:
  std::unique_ptr<Target> stream_;
  std::shared_ptr<const Script> script_;
  Reset reset_;
};

json::Document page_of_tools(const Reply& reply) {
  if (reply.output.empty() || !reply.succeeded())
    fail("the server does not answer tools/list: {}", describe_failure(reply));
  json::Document page = json::parse(reply.output, "the answer to tools/list", {.allow_ambiguous = true});
  const std::optional<json::TokenId> tools = json::resolve(page, {"result", "tools"});
  if (!tools || page.kind(*tools) != json::Kind::array)
    fail("the server answers tools/list without tools: {}", visible(excerpt(tool_refusal(reply.output), 0, 300)));
  return page;
}

}  // namespace

std::unique_ptr<Target> mcp_target(const Spec& spec, const os::Stop* stop, Reset reset) {
  return std::make_unique<ToolTarget>(spec, stop, std::move(reset));
}

std::vector<json::Document> tool_pages(const Spec& spec, Seconds timeout, const os::Stop* stop) {
  const std::unique_ptr<Target> server = mcp_stream(spec, stop);
  const std::unique_ptr<Worker> worker = server->open();
  std::vector<json::Document> pages;
  std::set<std::string> cursors;
  std::uint64_t bytes = 0;
  for (std::string cursor;
       pages.size() < most_pages_of_tools && bytes <= spec.max_bytes && cursors.insert(cursor).second;) {
    const json::Document& page = pages.emplace_back(
        page_of_tools(worker->run({.bytes = tools_request(cursor), .timeout = timeout, .is_exact = true})));
    const std::optional<json::TokenId> next = json::resolve(page, {"result", "nextCursor"});
    if (!next || page.kind(*next) == json::Kind::null || page.text(*next) == R"("")") return pages;
    cursor = page.text(*next);
    bytes += page.source().size();
  }
  fail("the server's list of tools does not end: after {}, it names a next one", counted(pages.size(), "page"));
}

}  // namespace jostle::target

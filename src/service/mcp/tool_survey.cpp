#include "service/mcp/tool_survey.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/format.hpp"
#include "base/text.hpp"
#include "finding/replies.hpp"
#include "jostle/error.hpp"
#include "json/parse.hpp"
#include "oracle/judge.hpp"
#include "schema/schema.hpp"
#include "service/inputs/search.hpp"
#include "service/mcp/tool_scripts.hpp"
#include "service/mcp/tools.hpp"
#include "service/names.hpp"
#include "service/steady_rules.hpp"
#include "target/executors.hpp"
#include "target/mcp/messages.hpp"
#include "target/rpc.hpp"

namespace jostle::service {
namespace {

using target::Script;

constexpr std::size_t most_failed_calls_kept = 3;
constexpr unsigned most_hung_calls = 2;

bool takes_nothing(const schema::Schema& input) {
  return std::ranges::all_of(input.nodes, [&](const schema::Node& node) {
    const bool is_map = node.additional_properties && !input[*node.additional_properties].keywords.empty();
    return node.properties.empty() && node.pattern_properties.empty() && node.required.empty() && !is_map;
  });
}

/// A tool that passes over what it has already, and says so by leaving it out, does nothing the second time.
bool repeats_as_much(const json::Document& arguments, std::string_view first, std::string_view second) {
  for (json::TokenId id = json::root; id < arguments.size(); ++id) {
    const std::string_view text = arguments.text(id);
    if (arguments.kind(id) == json::Kind::string && first.find(text) != std::string_view::npos &&
        second.find(text) == std::string_view::npos)
      return false;
  }
  return true;
}

bool says_it_exists(std::string_view refusal) {
  return has_any_word(words_in_name(refusal.substr(0, 1000)), {"already", "duplicate", "exists", "taken", "unique"});
}

/// What is known of one tool so far.
struct ToolSearch {
  const Tool* tool;
  Operation operation;
  InputHints hints;
  std::vector<json::Document> candidates;  ///< The likeliest arguments. There is at least one.
  std::optional<target::Reply> refusal;    ///< The first.
  unsigned hung = 0;
  bool is_settled = false;
  bool needs_consent = false;  ///< To be called with a made-up id.
};

class ToolSurvey {
 public:
  ToolSurvey(const engine::Settings& settings, const Selection& selection)
      : settings_(&settings), selection_(&selection), start_(settings.clock->now()) {}

  Survey run() {
    try {
      tools_ = list_tools(settings_->setup, settings_->stop);
      select_tools();
      find_working_calls();
    } catch (const os::Stopped&) {
      survey_.interrupted = true;
    }
    // Those that look things up come first, before the others' cases have filled the server.
    std::ranges::stable_partition(searches_, [](const ToolSearch& search) { return only_looks_up(*search.tool); });
    for (ToolSearch& search : searches_) {
      if (!search.is_settled) explain_failure(search);
      survey_.operations.push_back(std::move(search.operation));
    }
    survey_.duration = settings_->clock->now() - start_;
    return std::move(survey_);
  }

 private:
  void select_tools() {
    selection_->check(tool_names(tools_));
    std::vector<std::string> withheld;
    for (const Tool& tool : tools_) {
      if (!selection_->includes(tool.name)) continue;
      if (is_withheld(tool, *selection_)) {
        withheld.push_back(visible(tool.name));
      } else {
        add_search(tool);
      }
    }
    if (withheld.empty()) return;
    const std::string note = formatted(
        "these tools say that they are destructive or open-world, and are left out unless --operation names them in "
        "full: {}",
        joined(withheld, ", "));
    if (searches_.empty()) fail("{}", note);
    survey_.notes.push_back(note);
  }

  void add_search(const Tool& tool) {
    ToolSearch& search = searches_.emplace_back(ToolSearch{&tool, Operation{tool.name}});
    try {
      search.operation.route.schemas = tool.schemas();
      search.hints.schema = search.operation.route.schemas.input;
      for (std::string& text : likely_inputs(search.hints))
        search.candidates.push_back(json::parse(std::move(text), tool.name));
    } catch (const Error& error) {
      search.operation.problem = "its schema cannot be used";
      search.operation.evidence = formatted(": {}", error.what());
      search.is_settled = true;
    }
  }

  /// Made-up ids come last, since a tool that takes one may change something that was there before.
  void find_working_calls() {
    server_ = route_for(Script(), {}).target;
    worker_ = server_->open();
    for (ToolSearch& search : searches_) {
      if (!search.is_settled && !has_id_member(search.candidates.front())) try_alone(search);
    }
    try_all_after_others();
    for (ToolSearch& search : searches_) {
      if (search.is_settled || !has_id_member(search.candidates.front())) continue;
      search.needs_consent = names_a_change(search.tool->name) && !only_looks_up(*search.tool) &&
                             !selection_->names_in_full(search.tool->name);
      if (!search.needs_consent) try_alone(search);
      if (search.is_settled) try_all_after_others();
    }
    worker_.reset();
  }

  void try_all_after_others() {
    for (std::size_t known = 0; known < working_.size();) {
      known = working_.size();
      for (ToolSearch& search : searches_) {
        for (const json::Document& arguments : search.candidates) {
          if (search.is_settled) break;
          for (const Script& script : after_other_tools(*search.tool, arguments, working_))
            try_script(search, script, true);
        }
      }
    }
  }

  void try_alone(ToolSearch& search) {
    if (takes_nothing(*search.hints.schema)) return try_without_arguments(search);
    find_accepted_input(search.hints, [&](const std::string& arguments) {
      const bool is_likeliest = arguments == search.candidates.front().source();
      const std::string refusal = try_script(search, lone_call(*search.tool, arguments), is_likeliest);
      return Attempt{search.is_settled, refusal, finding::wording_of("rejected", refusal), is_given_up(search)};
    });
  }

  void try_without_arguments(ToolSearch& search) {
    const Script script = lone_call(*search.tool, "{}");
    const std::optional<target::Reply> reply = call(search, script);
    if (!reply || !is_accepted(search, script, *reply)) return;
    search.operation.plain_requests.push_back({route_for(script, search.operation.route.schemas), "{}", *reply});
    working_.push_back({search.tool, script, reply->output});
    search.is_settled = true;
  }

  /// Settles the search if the script works. Otherwise it returns what the tool has said.
  std::string try_script(ToolSearch& search, const Script& script, bool may_be_taken) {
    const std::optional<target::Reply> first = call(search, script);
    if (!first) return "";
    const bool works = is_accepted(search, script, *first);
    const std::optional<target::Reply> second = works ? call(search, script) : first;
    const bool works_again = works && second && is_accepted(search, script, *second);
    const json::Document arguments = json::parse(arguments_of(script), search.tool->name);
    if (works_again && repeats_as_much(arguments, first->output, second->output) && settle(search, script)) return "";
    const bool refuses_duplicates =
        second && target::is_refusal_of_tool(*second) && (works || says_it_exists(second->output));
    // An earlier run may have left the values behind.
    for (const Script& fresh : works || may_be_taken ? with_fresh_values(script) : std::vector<Script>()) {
      if (!works_twice(search, fresh, works ? first->output.size() : 0) || !settle(search, fresh)) continue;
      if (refuses_duplicates) leave_fresh_values_to_engine(search.operation.route);
      return "";
    }
    if (works) settle(search, script);
    return works ? "" : target::tool_refusal(first->output);
  }

  /// It finds the members whose duplicates are refused, and keeps them fresh also where a case has edited them.
  void leave_fresh_values_to_engine(Route& route) const {
    Script script = *route.spec.script;
    std::erase_if(script.steps.back().fills, [](const target::Fill& fill) { return fill.is_fresh(); });
    Route plain = route_for(script, route.schemas);
    plain.rules = route.rules;
    route = std::move(plain);
  }

  bool works_twice(ToolSearch& search, const Script& script, std::size_t usual_size) {
    for (int time = 0; time < 2; ++time) {
      const std::optional<target::Reply> reply = call(search, script);
      if (!reply || !is_accepted(search, script, *reply) || reply->output.size() < usual_size) return false;
    }
    return true;
  }

  /// The cases meet both fresh servers and used ones, so the script has to work on both, with one result.
  bool settle(ToolSearch& search, Script script) {
    script.steps.back().body = with_more_members(search.hints, arguments_of(script), [&](const std::string& arguments) {
      Script larger = script;
      larger.steps.back().body = arguments;
      return Attempt{.is_accepted = works_twice(search, larger, 0), .is_final = is_given_up(search)};
    });
    std::vector<std::string> outputs;
    for (int time = 0; time < 4; ++time) {
      if (time == 1) worker_->refresh();
      const std::optional<target::Reply> reply = call(search, script);
      if (!reply || !is_accepted(search, script, *reply)) return false;
      outputs.push_back(reply->output);
    }
    Operation& operation = search.operation;
    operation.fixture = arguments_of(script);
    operation.route = route_for(script, operation.route.schemas);
    operation.route.rules = steady_rules(settings_->setup.rules, arguments_of(script), outputs);
    working_.push_back({search.tool, script, outputs.back()});
    return search.is_settled = true;
  }

  static std::string arguments_of(const Script& script) { return script.steps.back().body.value_or("{}"); }

  bool is_out_of_time() const { return settings_->max_time && settings_->clock->now() - start_ > *settings_->max_time; }

  bool is_given_up(const ToolSearch& search) const { return search.hung >= most_hung_calls || is_out_of_time(); }

  /// Nothing if the search is over, or a tool that has to come first fails.
  std::optional<target::Reply> call(ToolSearch& search, const Script& script) {
    if (search.is_settled || is_given_up(search)) return std::nullopt;
    const std::string arguments = arguments_of(script);
    ++survey_.runs;
    try {
      return worker_->run({.bytes = arguments,
                           .timeout = settings_->setup.timeout,
                           .is_exact = true,
                           .script = std::make_shared<const Script>(script)});
    } catch (const Error&) {
      if (script.tested == 0) throw;
      return std::nullopt;
    }
  }

  /// It also keeps the first refusal, and failures for the engine to confirm.
  bool is_accepted(ToolSearch& search, const Script& script, const target::Reply& reply) {
    const finding::Setup& setup = settings_->setup;
    const schema::Choice& schemas = search.operation.route.schemas;
    const oracle::Reader reader({}, setup.crashes, setup.target.max_bytes, schemas);
    const oracle::Baseline none{json::Input{arguments_of(script)}, target::Reply{.ending = target::Ending::unsent}};
    const oracle::Verdict verdict = oracle::judge(reader, none, {none.input}, {reply});
    if (verdict.accepted && !verdict.failed()) return true;
    if (!search.refusal) search.refusal = reply;
    search.hung += reply.ending == target::Ending::timed_out ? 1 : 0;
    std::vector<PlainRequest>& failed = search.operation.plain_requests;
    if (verdict.failed() && failed.size() < most_failed_calls_kept)
      failed.push_back({route_for(script, schemas), none.input.bytes, reply});
    return false;
  }

  Route route_for(const Script& script, const schema::Choice& schemas) const {
    Route route{.spec = settings_->setup.target, .schemas = schemas};
    route.spec.script = std::make_shared<const Script>(script);
    route.target = target::make_target(route.spec, settings_->stop);
    return route;
  }

  void explain_failure(ToolSearch& search) const {
    Operation& operation = search.operation;
    if (search.needs_consent && !search.refusal) {
      operation.problem = "it may change what jostle has not made, so it is left out unless --operation names it";
      operation.evidence = ": no other tool gives it an id";
      return;
    }
    operation.is_cut_off = is_out_of_time() || !search.refusal;
    operation.problem =
        operation.is_cut_off ? "the run ended before a call of it was accepted" : "no call of it was accepted";
    if (!search.refusal) return;
    const target::Reply& reply = *search.refusal;
    operation.evidence = formatted(
        "; the first got: {}", reply.leaves_it_running() ? visible(excerpt(target::tool_refusal(reply.output), 0, 300))
                                                         : describe_failure(reply));
  }

  const engine::Settings* settings_;
  const Selection* selection_;
  Seconds start_;
  std::vector<Tool> tools_;
  std::vector<ToolSearch> searches_;
  std::vector<WorkingTool> working_;
  std::shared_ptr<target::Target> server_;
  std::unique_ptr<target::Worker> worker_;
  Survey survey_;
};

}  // namespace

Survey survey_tools(const engine::Settings& settings, const Selection& selection) {
  return ToolSurvey(settings, selection).run();
}

}  // namespace jostle::service

#include "service/http/survey.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "base/format.hpp"
#include "base/letters.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "json/parse.hpp"
#include "json/string.hpp"
#include "os/stop.hpp"
#include "service/http/discovery.hpp"
#include "service/http/offers.hpp"
#include "service/http/routes.hpp"
#include "service/names.hpp"
#include "target/http/script_runner.hpp"

namespace jostle::service {
namespace {

/// Each lets a chain of states grow by one.
constexpr int most_rounds = 4;
constexpr std::size_t most_guessed_producers = 8;

bool has_json_body(const api_description::Operation& operation) { return operation.body && operation.body->is_json; }

/// Empty if it is sent requests.
std::string why_not_sent(const api_description::Operation& operation) {
  if (!among(operation.method, "GET POST PUT PATCH DELETE"))
    return formatted("jostle sends no {}", visible(operation.method));
  const bool needs_other_body = operation.body && !operation.body->is_json;
  return needs_other_body ? formatted("its body is {}, and not JSON", visible(operation.body->media_type)) : "";
}

/// The names in its schema and its examples that may refer to something else.
std::vector<std::string> member_names(const api_description::Operation& operation) {
  std::vector<std::string> names;
  if (!operation.body) return names;
  for (const std::string& example : operation.body->examples) {
    const std::optional<json::Document> document = json::try_parse(example).document;
    for (json::TokenId id = json::root; document && id < document->size(); ++id) {
      if (document->kind(id) == json::Kind::key && is_named_like_id(document->content(id)))
        add_once(names, json::unescape(document->content(id)));
    }
  }
  try {
    const auto schema = operation.body->schema ? operation.body->schema->get() : nullptr;
    for (std::size_t id = 0; schema && id < schema->nodes.size(); ++id) {
      const schema::Node& node = schema->nodes[id];
      for (const schema::Property& property : node.properties) {
        const bool may_refer = is_named_like_id(property.name) || std::ranges::count(node.required, property.name) > 0;
        if (may_refer && !(*schema)[property.schema].is_ignored) add_once(names, property.name);
      }
    }
  } catch (const Error&) {
    return names;  // Its own discovery says what is wrong.
  }
  return names;
}

void check_selection(const api_description::Description& description, const Selection& selection) {
  std::vector<std::string> names;
  std::ranges::transform(description.operations, std::back_inserter(names), &api_description::Operation::name);
  selection.check(names);
}

class Surveyor {
 public:
  Surveyor(const api_description::Description& description, const Selection& selection,
           const engine::Settings& settings)
      : selection_(&selection),
        catalogue_(description),
        supplies_(catalogue_),
        context_{catalogue_, supplies_, selection},
        sender_(settings),
        base_(settings.setup.target.url),
        routes_(catalogue_, sender_, settings),
        states_(catalogue_.size()) {
    for (const std::string& header : settings.setup.target.headers)
      context_.user_headers.push_back(lower_case(header.substr(0, header.find(':'))));
    for (std::size_t index = 0; index < states_.size(); ++index)
      states_[index].is_selected = selection.includes(catalogue_.names[index]);
  }

  Survey run() {
    Survey survey{.notes = catalogue_.description.notes};
    try {
      discover_all();
      sender_.refresh();
      for (std::size_t index = 0; index < catalogue_.size(); ++index) complete(index);
    } catch (const CutOff& error) {
      if (sender_.runs() == 0) throw Error(error.what());
      cut_off_ = error.what();
    } catch (const os::Stopped&) {
      survey.interrupted = true;
    }
    for (std::size_t index = 0; index < catalogue_.size(); ++index) {
      if (is_selected(index) || !states_[index].failures.empty()) survey.operations.push_back(take(index));
      std::ranges::move(states_[index].of_branches, std::back_inserter(survey.operations));
    }
    std::ranges::copy(routes_.notes(), std::back_inserter(survey.notes));
    survey.runs = sender_.runs();
    survey.duration = sender_.elapsed();
    return survey;
  }

 private:
  struct State {
    bool is_selected = false;
    bool is_begun = false;
    bool is_complete = false;
    bool may_work_later = false;
    std::size_t writers_then = 0;  ///< How many writing operations had worked when it was last tried.
    std::vector<FailedRequest> failures;
    std::vector<Recipe> branches;
    Operation operation;
    std::vector<Operation> of_branches;
  };

  bool is_selected(std::size_t index) const { return states_[index].is_selected; }
  bool may_send(std::size_t index) const {
    return !selection_->skips(catalogue_.names[index]) && why_not_sent(catalogue_[index]).empty();
  }

  bool shares_path_with_selected(std::size_t index, bool only_failed) const {
    const std::vector<std::string>& own = catalogue_.shapes[index].segments;
    for (std::size_t other = 0; other < catalogue_.size(); ++other) {
      const PathShape& shape = catalogue_.shapes[other];
      if (!is_selected(other) || (only_failed && !states_[other].may_work_later)) continue;
      const std::size_t common =
          std::min(shape.depths.empty() ? shape.segments.size() : shape.depths.front(), own.size());
      if (common > 0 &&
          std::equal(own.begin(), own.begin() + static_cast<std::ptrdiff_t>(common), shape.segments.begin()))
        return true;
    }
    return false;
  }

  /// What reads everything comes first, so that a failure of it can be put down to one write.
  void begin_selected() {
    for (const int turn : {0, 1, 2}) {
      for (std::size_t index = 0; index < catalogue_.size(); ++index) {
        const PathShape& shape = catalogue_.shapes[index];
        const bool reads = shape.effect == Effect::reads;
        const int own_turn = reads ? (shape.parameters.empty() ? 0 : 2) : 1;
        if (turn == own_turn && (is_selected(index) || (reads && shares_path_with_selected(index, false))))
          begin(index);
      }
    }
  }

  void discover_all() {
    begin_selected();
    // One that is not selected may bring a resource into the state that a selected one needs.
    for (std::size_t index = 0; index < catalogue_.size(); ++index) {
      if (catalogue_[index].method == "POST" && !catalogue_.shapes[index].parameters.empty() &&
          shares_path_with_selected(index, true))
        begin(index);
    }
    for (int round = 1; round < most_rounds; ++round) {
      for (std::size_t index = 0; index < catalogue_.size(); ++index) {
        if (states_[index].may_work_later && has_new_writer(index) && !sender_.is_short_of_time()) discover_one(index);
      }
    }
  }

  /// Whether an operation that writes has come to work since the last try.
  bool has_new_writer(std::size_t index) const { return writers().size() > states_[index].writers_then; }

  std::vector<std::size_t> writers() const {
    std::vector<std::size_t> all;
    for (std::size_t other = 0; other < catalogue_.size(); ++other) {
      if (catalogue_.recipes[other] && catalogue_[other].method != "GET" && catalogue_[other].method != "DELETE")
        all.push_back(other);
    }
    return all;
  }

  void begin(std::size_t index) {
    if (std::exchange(states_[index].is_begun, true) || !may_send(index)) return;
    const std::vector<std::string> names = member_names(catalogue_[index]);
    for (const std::size_t producer : supplies_.likely_producers(index, names)) {
      // A PUT makes something only where no POST does.
      if (catalogue_[producer].method != "PUT" || !has_post_for(producer)) begin(producer);
    }
    discover_one(index);
    const auto may_be_id = [&](const std::string& name) {
      return is_named_like_id(name) || supplies_.names_one_resource(index, name);
    };
    if (!states_[index].may_work_later || std::ranges::none_of(names, may_be_id)) return;
    // A name such as `owner_id` does not say what it refers to.
    std::size_t guesses = 0;
    for (std::size_t other = 0; other < catalogue_.size() && guesses < most_guessed_producers; ++other) {
      const PathShape& shape = catalogue_.shapes[other];
      if (shape.effect != Effect::creates || !shape.parameters.empty() || !has_path_below(other)) continue;
      begin(other);
      ++guesses;
      if (has_new_writer(index)) discover_one(index);
      if (!states_[index].may_work_later) break;
    }
  }

  /// Whether what it makes has an address.
  bool has_path_below(std::size_t maker) const {
    const PathShape& above = catalogue_.shapes[maker];
    return std::ranges::any_of(
        catalogue_.shapes, [&](const PathShape& shape) { return shape.starts_with(above) && !shape.depths.empty(); });
  }

  bool has_post_for(std::size_t put) const {
    const PathShape& shape = catalogue_.shapes[put];
    for (std::size_t other = 0; other < catalogue_.size(); ++other) {
      if (catalogue_[other].method == "POST" && shape.is_right_below(catalogue_.shapes[other])) return true;
    }
    return false;
  }

  void discover_one(std::size_t index) {
    State& state = states_[index];
    const std::vector<std::size_t> working = writers();
    Discovery found = discover(context_, index, working, sender_, base_);
    if (found.recipe) catalogue_.add(std::move(*found.recipe));
    state.branches = std::move(found.branches);
    state.writers_then = working.size();
    state.may_work_later = !catalogue_.recipes[index] && found.may_work_later;
    // A later try, and another operation that needs this one, would bring the same failures again.
    std::erase_if(found.failures,
                  [this](const FailedRequest& failure) { return !states_[failure.operation].failures.empty(); });
    for (FailedRequest& failure : found.failures) states_[failure.operation].failures.push_back(std::move(failure));
    state.operation.problem = std::move(found.problem);
    state.operation.evidence = std::move(found.evidence);
  }

  void complete(std::size_t index) {
    State& state = states_[index];
    if (!catalogue_.recipes[index] || !is_selected(index)) return;
    const auto may_follow = [this](std::size_t other) {
      return is_selected(other) || catalogue_[other].method == "GET";
    };
    try {
      routes_.complete(catalogue_.recipe(index), may_follow, state.operation);
      for (const Recipe& branch : state.branches) {
        Operation other{catalogue_.names[index]};
        routes_.complete(branch, may_follow, other);
        state.of_branches.push_back(std::move(other));
      }
    } catch (const target::Unprepared& error) {
      state.operation.problem = "what it needs could not be made";
      state.operation.evidence = formatted(": {}", error.what());
    }
    state.is_complete = true;
  }

  Operation take(std::size_t index) {
    State& state = states_[index];
    Operation operation = std::move(state.operation);
    operation.name = catalogue_.names[index];
    for (const FailedRequest& failure : state.failures)
      operation.plain_requests.insert(operation.plain_requests.begin(), routes_.plain_request(failure));
    if (!is_selected(index)) return operation;
    if (operation.problem.empty()) operation.problem = why_not_sent(catalogue_[index]);
    if (operation.problem.empty() && !state.is_complete) {
      operation.problem = "the run ended before its first case";
      operation.evidence = formatted(": {}", cut_off_);
      operation.is_cut_off = true;
    }
    return operation;
  }

  const Selection* selection_;
  Catalogue catalogue_;
  Supplies supplies_;
  DraftContext context_;
  Sender sender_;
  BasePath base_;
  Routes routes_;
  std::vector<State> states_;
  std::string cut_off_;
};

}  // namespace

std::string list_operations(const api_description::Description& description, const Selection& selection) {
  check_selection(description, selection);
  std::string lines;
  for (const api_description::Operation& operation : description.operations) {
    if (!selection.includes(operation.name())) continue;
    const std::string reason = why_not_sent(operation);
    const std::string remark = reason.empty() ? "no body" : formatted("not tested: {}", reason);
    lines += formatted("{}{}\n", visible(operation.name()),
                       reason.empty() && has_json_body(operation) ? "" : formatted("  ({})", remark));
  }
  return lines;
}

Survey survey_api(const api_description::Description& description, const Selection& selection,
                  const engine::Settings& settings) {
  check_selection(description, selection);
  const auto gets_cases = [&](const api_description::Operation& operation) {
    return has_json_body(operation) && selection.includes(operation.name());
  };
  if (std::ranges::none_of(description.operations, gets_cases))
    fail("{}: no {}operation has a JSON body, so there is nothing to test", visible(description.files.front()),
         selection.only.empty() && selection.skip.empty() ? "" : "selected ");
  return Surveyor(description, selection, settings).run();
}

}  // namespace jostle::service

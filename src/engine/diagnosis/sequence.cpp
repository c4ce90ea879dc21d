#include "engine/diagnosis/sequence.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "engine/budgets.hpp"
#include "engine/source.hpp"
#include "shrink/search.hpp"

namespace jostle::engine {
namespace {

constexpr std::size_t few_messages = 8;
/// Each try goes back so many times further than the last.
constexpr std::size_t history_growth = 32;
constexpr int rounds_to_be_reliable = 3;

/// Each becomes a file of the finding.
constexpr std::size_t most_messages = 2000;

Case case_of(const Message& message) {
  return message.shrunk ? *message.shrunk : message.sent.id.source->expand(message.sent.id);
}

/// One past the last message that is a case.
std::size_t end_of_cases(const Messages& messages) {
  return static_cast<std::size_t>(
      std::find_if_not(messages.rbegin(), messages.rend(), std::mem_fn(&Message::is_fixture)).base() -
      messages.begin());
}

}  // namespace

const Origin& SequenceSearch::render(const Message& message, Trial& out) const {
  if (message.is_fixture()) {
    out = origin_->baseline.trial();
    return *origin_;
  }
  if (!message.shrunk) return *message.sent.id.source->render(message.sent.id, 0, out);
  out = message.shrunk->trial();
  return *message.shrunk->origin;
}

/// A command or a running server cannot be had fresh, so the failing case is sent once to clear what an earlier try has
/// left behind.
void SequenceSearch::begin() {
  if (!session_->workers.traits().is_long_lived() && !failing_.is_fixture()) {
    Trial trial;
    const Baseline& baseline = render(failing_, trial).baseline;
    session_->runner.run_in_sequence(baseline, trial, false);
  }
  session_->runner.begin_sequence(origin_->baseline);
}

/// How many of the messages it takes, or 0 if the failure does not come.
std::size_t SequenceSearch::count_until_failure(const Messages& messages) {
  Runner& runner = session_->runner;
  begin();
  Trial trial;
  for (std::size_t i = 0; i < messages.size(); ++i) {
    const Baseline& baseline = render(messages[i], trial).baseline;
    const bool is_last = i + 1 == messages.size();
    trial.expectation.survival = is_last && failure_.is_death && session_->workers.traits().is_long_lived();
    const Verdict verdict = runner.run_in_sequence(baseline, trial, is_last);
    const std::optional<Verdict> death = runner.death_before(baseline, verdict);
    if (death) return death->same_failure(failure_) ? i : 0;
    // What failed by itself when it was explored is only here for what it leaves behind.
    if (!messages[i].sent.has_failed) {
      if (may_be_same_crash(failure_, verdict)) failure_ = verdict;
      if (verdict.same_failure(failure_)) return i + 1;
    }
    if (verdict.ends_process() && session_->workers.traits().is_long_lived()) return 0;
  }
  return 0;
}

/// Most failures come soon after their cause. The program has also seen the fixture: at its start, and a stream after
/// its first cases.
Messages SequenceSearch::after_earlier(std::span<const Sent> earlier, const Message& failing) {
  const target::Traits& traits = session_->workers.traits();
  const bool is_command = !traits.is_long_lived() && session_->settings.setup.target.url.empty();
  if (is_command) earlier = earlier.last(std::min(earlier.size(), few_messages));
  for (const bool has_fixture_between : {false, true}) {
    for (std::size_t count = few_messages;; count *= history_growth) {
      Messages messages(1);
      for (const Sent& sent : earlier.last(std::min(count, earlier.size()))) {
        messages.push_back({sent});
        if (has_fixture_between) messages.emplace_back();
      }
      messages.push_back(failing);
      messages.resize(count_until_failure(messages));
      if (!messages.empty()) return messages;
      if (count >= earlier.size()) break;
    }
    if (!traits.is_long_lived()) break;
  }
  return {};
}

/// In which order the cases of several jobs have arrived is unknown, so each comes right before the failing one.
Messages SequenceSearch::after_each(std::span<const Sent> others, const Message& failing) {
  if (others.empty()) return {};
  Messages messages(1);
  for (const Sent& sent : others) messages.insert(messages.end(), {Message{sent}, failing});
  messages.resize(count_until_failure(messages));
  if (messages.size() <= 2) return messages;
  // Each try costs a start of the server, and halving takes several.
  const Messages last_two(messages.end() - 2, messages.end());
  return fails(last_two) ? last_two : messages;
}

Messages SequenceSearch::reproduce(const History& history, const Sent& last) {
  Message failing{last};
  failing.sent.has_failed = false;
  if (fails({failing})) return {failing};
  failing_ = failing;
  const Messages messages = after_each(history.beside(last, session_->workers.jobs()), failing);
  return messages.empty() ? after_earlier(history.before(last), failing) : messages;
}

/// A message that merely has to be there is not to blame.
Messages SequenceSearch::with_fewest_cases(const Messages& messages) {
  const auto keeping = [&](const std::vector<std::size_t>& kept) {
    Messages others(messages.size());
    for (const std::size_t index : kept) others[index] = messages[index];
    return others;
  };
  // It may take more of them, if the program runs out of something and the fixture is smaller than the cases.
  Messages fixtures(std::min((4 * messages.size()) + few_messages, most_messages));
  fixtures.resize(count_until_failure(fixtures));
  if (!fixtures.empty()) {
    fixtures.resize(
        shrink::least_failing(0, fixtures.size(), [this](std::size_t count) { return fails(Messages(count)); }));
    return fixtures;
  }
  std::vector<std::size_t> all(messages.size());
  std::iota(all.begin(), all.end(), std::size_t{0});
  return keeping(shrink::needed_items(all, [&](const auto& kept) { return fails(keeping(kept)); }, few_messages));
}

void SequenceSearch::shrink_earlier_cases(Messages& messages) {
  shrink::Budget budget(tries_to_shrink_a_sequence);
  for (std::size_t i = 0; i + 1 < end_of_cases(messages); ++i) {
    if (messages[i].is_fixture() || budget.is_spent()) continue;
    const CaseFails still_fails = [&](Case simpler) {
      Messages tried = messages;
      tried[i].shrunk = std::move(simpler);
      return budget.spend() && count_until_failure(tried) == tried.size();
    };
    messages[i].shrunk = messages[i].sent.id.source->shrink(case_of(messages[i]), still_fails, budget);
  }
}

/// A failure that comes at random leads the search to any messages.
bool SequenceSearch::is_reliable(const Messages& messages) {
  for (int round = 0; round < rounds_to_be_reliable; ++round) {
    if (count_until_failure(messages) != messages.size() || fails({messages.back()})) return false;
  }
  return true;
}

Messages SequenceSearch::reduce(Messages messages) {
  if (messages.size() <= 1) return messages;
  if (!fails(messages)) return fails({messages.back()}) ? Messages{messages.back()} : Messages();
  messages =
      shrink::needed_items(std::move(messages), [this](const Messages& some) { return fails(some); }, few_messages);
  if (messages.size() == 1) return messages;
  if (messages.size() > most_messages) return {};
  messages = with_fewest_cases(messages);
  if (!is_reliable(messages)) return {};
  shrink_earlier_cases(messages);
  return messages;
}

Trial SequenceSearch::trial_of(const Messages& messages) const {
  std::vector<json::Input> inputs;
  Trial trial;
  for (const Message& message : messages) {
    render(message, trial);
    inputs.push_back(trial.input);
  }
  inputs.pop_back();
  trial.before = std::move(inputs);
  trial.expectation.survival = failure_.is_death && session_->workers.traits().is_long_lived();
  return trial;
}

Case SequenceSearch::blamed_case(const Messages& messages) const {
  const std::size_t end = end_of_cases(messages);
  Trial whole = trial_of(messages);
  whole.before.resize(end - 1);
  Case blamed = case_of(messages[end - 1]);
  blamed.expectation.survival = whole.expectation.survival;
  blamed.sequence = std::make_shared<const Sequence>(Sequence{std::move(whole.before), messages.size() - end});
  return blamed;
}

}  // namespace jostle::engine

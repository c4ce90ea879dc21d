#include "target/stream/stream.hpp"

#include <atomic>

#include "base/format.hpp"
#include "base/words.hpp"
#include "os/system.hpp"
#include "target/rpc.hpp"
#include "target/stream/opening.hpp"
#include "target/stream/pace.hpp"

namespace jostle::target {
namespace {

using Heard = Conversation::Heard;

/// After each of its first answers, a process has to show that it still runs.
constexpr std::uint64_t always_checked_answers = 4;
constexpr Seconds least_wait_to_confirm(0.25);

/// What the workers of one target share.
struct StreamProgram {
  Framing framing;
  Opening opening;
  Reset reset;
  std::atomic<bool> acts_after_answers = false;  ///< It has ended or gone on writing after an answer.
  std::atomic<bool> outlives_input = false;
  std::atomic<bool> keeps_ids = false;  ///< Its JSON-RPC response to the baseline has the call's id.
};

class StreamWorker final : public Worker {
 public:
  explicit StreamWorker(StreamProgram& program) : program_(&program) {}

  Reply run(const Request& request) override {
    if (program_->framing == Framing::lines && request.bytes.find('\n') != std::string_view::npos) {
      fail("--stream lines cannot send an input that holds a line break");
    }
    start_ = os::Clock::now();
    has_started_ = false;
    std::optional<Reply> earlier_end = failure_since_answer(request);
    const bool used = conversation_ != nullptr;
    const bool checked = checked_;
    Attempt result = attempt(request);
    // An earlier request may be why the process has ended. Only what a fresh one does counts against this one.
    if (used && result.lost && !request.is_exact && !(checked && result.reply.ending == Ending::timed_out)) {
      Reply loss = std::exchange(result, attempt(request)).reply;
      if (!result.lost) program_->acts_after_answers = true;
      if (!result.lost && !loss.succeeded()) earlier_end = std::move(loss);
    }
    if (earlier_end) result.reply.earlier_end = std::make_shared<const Reply>(std::move(*earlier_end));
    result.reply.duration = os::Clock::now() - start_;
    result.reply.includes_start = has_started_;
    return std::move(result.reply);
  }

  std::optional<Reply> await_end(Seconds time) override {
    return conversation_ && ends_within(time) ? finish_if_failed() : std::nullopt;
  }

  void refresh() override {
    conversation_.reset();
    confirming_ = true;
  }

 private:
  struct Attempt {
    Reply reply;
    bool lost = false;  ///< The program ended or hung without an answer.
  };

  /// Drops a process that has done anything since its last answer.
  std::optional<Reply> failure_since_answer(const Request& request) {
    if (!conversation_) return std::nullopt;
    conversation_->begin(request.baseline);
    if (conversation_->receive({}) == Heard::nothing && !conversation_->has_unread()) return std::nullopt;
    program_->acts_after_answers = true;
    return finish_if_failed();
  }

  Attempt attempt(const Request& request) {
    Heard heard = ask(request, request.baseline.empty());
    if (heard == Heard::message && request.baseline.empty())
      program_->keeps_ids = !responds_to_others(conversation_->message(), request.bytes);
    if ((heard == Heard::nothing || is_stray(heard, request)) &&
        is_owed_a_response(request.baseline, request.baseline) && is_owed_a_response(request.bytes, request.baseline)) {
      // A server may answer later calls first, so only the timeout shows that this one is never answered.
      heard = await_response(heard, request);
    } else if (heard == Heard::nothing && can_send_baseline(request)) {
      heard = send_baseline(request);
      if (heard == Heard::message && !has_second_reply(request)) return {finish_as(Ending::silent)};
      if (heard == Heard::message) {
        // It was only slow. Which message answers which request is unknown, so ask again, and wait.
        finish();
        start_ = os::Clock::now();
        heard = ask(request, true);
        if (heard == Heard::nothing && send_baseline(request) == Heard::message) return {after_timeout(request)};
      }
    }
    if (heard == Heard::message) return {conclude(request)};
    if (heard == Heard::end) return {finish(), true};
    Reply reply = finish_as(Ending::timed_out);
    if (request.baseline.empty()) reply.errors += "jostle: does the program flush its output after each message?\n";
    return {std::move(reply), true};
  }

  /// For a message that has come after the timeout and send_baseline(). It is the request's late reply if the
  /// baseline's follows, unless the baseline gets two by itself.
  Reply after_timeout(const Request& request) {
    const bool has_second = has_second_reply(request);
    Reply reply = finish_as(Ending::silent);
    if (!has_second) return reply;
    const Request alone{.bytes = request.baseline, .timeout = request.timeout, .baseline = request.baseline};
    if (ask(alone, true) == Heard::message && !has_second_reply(alone)) reply.ending = Ending::timed_out;
    finish();
    return reply;
  }

  /// Whether what was heard responds to some other call. A server may garble an odd id, so only the baseline's count.
  bool is_stray(Heard heard, const Request& request) const {
    return heard == Heard::message && program_->keeps_ids &&
           responds_to_others(conversation_->message(), request.bytes) &&
           have_same_ids(request.bytes, request.baseline);
  }

  Heard await_response(Heard heard, const Request& request) {
    if (heard == Heard::nothing) heard = conversation_->receive(deadline_);
    if (is_stray(heard, request))
      conversation_->errors() +=
          formatted("jostle: this response has another id: {}\n", trimmed(conversation_->message()));
    while (is_stray(heard, request))
      heard = os::Clock::now() < deadline_ ? conversation_->receive(deadline_) : Heard::nothing;
    return heard;
  }

  Heard ask(const Request& request, bool patiently) {
    program_->reset.run(request.timeout);
    if (!conversation_) {
      conversation_ = program_->opening.start(request.timeout);
      answers_ = 0;
      has_started_ = true;
    }
    const os::Clock::time_point start = os::Clock::now();
    deadline_ = os::deadline_after(request.timeout);
    const Seconds wait = patiently ? request.timeout : patience(request);
    conversation_->begin(request.baseline);
    conversation_->send(request.bytes, request.cuts);
    Heard heard = Heard::nothing;
    // The wait counts from the moment that the last byte is in the pipe.
    for (bool delivered = false; heard == Heard::nothing && !delivered && os::Clock::now() < deadline_;) {
      delivered = conversation_->delivered();
      heard = conversation_->receive(std::min(deadline_, os::deadline_after(wait)));
    }
    if (heard == Heard::message) pace_.record(os::Clock::now() - start, answers_++ == 0);
    return heard;
  }

  Seconds patience(const Request& request) const {
    const Seconds usual = pace_.patience(request.bytes.size(), answers_ == 0);
    return std::min(confirming_ ? std::max(usual, least_wait_to_confirm) : usual, request.timeout);
  }

  bool can_send_baseline(const Request& request) const {
    return !request.baseline.empty() && conversation_->delivered();
  }

  /// Sends bytes that are known to get an answer, at least from a clean state.
  Heard send_baseline(const Request& request) {
    program_->reset.run(request.timeout);
    conversation_->send(request.baseline.empty() ? request.bytes : request.baseline);
    return conversation_->receive(os::deadline_after(request.timeout));
  }

  /// After two requests and one reply: whether a second one follows. Once its input is closed, a program finishes
  /// its work and exits, which proves silence without waiting for the timeout.
  bool has_second_reply(const Request& request) {
    ++answers_;
    const Seconds wait = patience(request);
    if (conversation_->receive(os::deadline_after(wait)) != Heard::nothing) return true;
    conversation_->close_input();
    const Heard heard = conversation_->receive(os::deadline_after(program_->outlives_input ? wait : request.timeout));
    if (heard == Heard::nothing) program_->outlives_input = true;
    return heard == Heard::message;
  }

  /// The reply that was just heard, or the failure that follows it.
  Reply conclude(const Request& request) {
    Reply reply{.output = conversation_->take_message(), .errors = conversation_->errors()};
    checked_ = answers_ <= always_checked_answers || pace_.affords_check() || program_->acts_after_answers ||
               conversation_->has_ended();
    if (!conversation_->delivered() && !conversation_->has_ended()) {
      finish();
      return reply;
    }
    if (request.lingers && ends_within(lingering_time)) {
      Reply failure = finish();
      failure.output = std::move(reply.output);
      return failure;
    }
    if (request.is_exact) checked_ = false;
    if (!checked_) return reply;
    const os::Clock::time_point start = os::Clock::now();
    if (std::optional<Reply> failure = check_survival(request)) {
      failure->output = std::move(reply.output);
      reply = std::move(*failure);
    }
    pace_.record_check(os::Clock::now() - start);
    if (!conversation_) program_->acts_after_answers = true;
    return reply;
  }

  bool ends_within(Seconds time) {
    const os::Clock::time_point deadline = os::deadline_after(time);
    while (conversation_->receive(deadline) == Heard::message && os::Clock::now() < deadline) continue;
    return conversation_->has_ended();
  }

  /// Has the baseline answered, and keeps the process only if exactly that happens.
  std::optional<Reply> check_survival(const Request& request) {
    bool surplus = conversation_->has_unread();
    const os::Clock::time_point start = os::Clock::now();
    Heard heard = send_baseline(request);
    if (heard == Heard::nothing) return finish_as(Ending::timed_out);
    pace_.record(os::Clock::now() - start, false);
    std::string answer = conversation_->take_message();
    if (heard == Heard::message && !surplus && answer == baseline_answer_) return std::nullopt;

    // Any other message may be the request's second, with the baseline's still to come.
    const os::Clock::time_point deadline = os::deadline_after(pace_.linger());
    while (heard == Heard::message && os::Clock::now() < deadline) {
      heard = conversation_->receive(deadline);
      surplus = surplus || heard == Heard::message;
    }
    if (conversation_->has_ended()) return finish();
    if (surplus) {
      finish();
    } else {
      baseline_answer_ = std::move(answer);
    }
    return std::nullopt;
  }

  Reply finish() {
    confirming_ = false;
    return std::exchange(conversation_, nullptr)->finish();
  }

  /// Nothing if the process had not ended by itself, or had with success.
  std::optional<Reply> finish_if_failed() {
    const bool has_ended = conversation_->has_ended();
    Reply end = finish();
    return has_ended && !end.succeeded() ? std::optional(std::move(end)) : std::nullopt;
  }

  Reply finish_as(Ending ending) { return {.ending = ending, .errors = finish().errors}; }

  StreamProgram* program_;
  std::unique_ptr<Conversation> conversation_;
  std::uint64_t answers_ = 0;       ///< From this process.
  bool checked_ = false;            ///< The process was seen to survive its last answer.
  bool confirming_ = false;         ///< The process follows a refresh(), so certainty matters more than speed.
  os::Clock::time_point deadline_;  ///< For the answer to the request that was sent last.
  os::Clock::time_point start_;     ///< Of the time that the reply is said to have taken.
  bool has_started_ = false;        ///< A process was started for this request.
  std::optional<std::string> baseline_answer_;
  Pace pace_;
};

class StreamTarget final : public Target {
 public:
  StreamTarget(const Spec& spec, os::Launch launch, Reset reset)
      : program_{spec.stream, Opening(spec, std::move(launch)), std::move(reset)} {}

  Traits traits() const override {
    return program_.reset.limit({.takes_cuts = true,
                                 .one_line = program_.framing == Framing::lines,
                                 .is_stream = true,
                                 .default_jobs = os::core_count(),
                                 .most_jobs = os::most_children()});
  }
  std::unique_ptr<Worker> open() override { return std::make_unique<StreamWorker>(program_); }

 private:
  StreamProgram program_;
};

}  // namespace

std::unique_ptr<Target> stream_target(const Spec& spec, const os::Stop* stop, Reset reset) {
  return std::make_unique<StreamTarget>(spec, os::Launch{spec.command, spec.cwd, spec.max_bytes, stop},
                                        std::move(reset));
}

}  // namespace jostle::target

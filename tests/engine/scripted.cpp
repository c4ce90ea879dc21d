#include "engine/scripted.hpp"

#include <set>
#include <tuple>
#include <utility>

namespace jostle::engine {

using target::Ending;
using target::Reply;

Step answers(std::string output) { return {Reply{.output = std::move(output)}}; }
Step refuses() { return {Reply{.code = 1}}; }
Step dies_by(int signal) { return {Reply{.ending = Ending::signalled, .code = signal}}; }
Step hangs() { return {.takes = Seconds(1e9)}; }

class ScriptedTarget::ScriptedWorker final : public target::Worker {
 public:
  explicit ScriptedWorker(ScriptedTarget& target) : target_(&target) {}

  Reply run(const target::Request& request) override {
    const std::optional<Reply> earlier_end = await_end(Seconds(0));
    const bool is_alone = std::exchange(is_refreshed_, false) || request.baseline.empty();
    Step step = target_->step_for(request.bytes, earlier_, is_alone);
    Reply reply = step.takes > request.timeout ? Reply{.ending = Ending::timed_out} : std::move(step.reply);
    if (reply.coverage && !tells(*reply.coverage, request.watch)) reply.coverage.reset();
    reply.duration = std::min(step.takes, request.timeout);
    reply.includes_start = target_->traits_.is_stream && earlier_.empty();
    pass(reply.duration);
    if (reply.succeeded() && target_->traits_.is_long_lived()) {
      earlier_.emplace_back(request.bytes);
      if (!time_left_) std::tie(time_left_, signal_) = std::pair(step.dies_after, step.dies_of);
    } else {
      end_process();
    }
    if (request.lingers) reply = await_end(target::lingering_time).value_or(reply);
    if (earlier_end) reply.earlier_end = std::make_shared<const Reply>(*earlier_end);
    return reply;
  }

  /// It ends batches early, as a driver may.
  std::vector<Reply> run_batch(std::span<const target::Request> batch) override {
    std::vector<Reply> replies{run(batch.front())};
    while (replies.size() < std::min<std::size_t>(batch.size(), 50) && replies.back().succeeded())
      replies.push_back(run(batch[replies.size()]));
    return replies;
  }

  void forget_edges() override { edges_.clear(); }

  std::optional<Reply> await_end(Seconds time) override {
    if (earlier_.empty()) return std::nullopt;
    pass(time);
    if (!time_left_ || *time_left_ > Seconds(0)) return std::nullopt;
    end_process();
    return dies_by(signal_).reply;
  }

  void refresh() override {
    end_process();
    is_refreshed_ = true;
  }

 private:
  bool tells(const Coverage& coverage, Watch watch) {
    const std::size_t known = edges_.size();
    if (watch == Watch::news) edges_.insert(coverage.edges.begin(), coverage.edges.end());
    return watch == Watch::all || edges_.size() > known;
  }

  void pass(Seconds time) {
    target_->clock_->advance(time);
    if (time_left_) *time_left_ -= time;
  }

  void end_process() {
    earlier_.clear();
    time_left_.reset();
  }

  ScriptedTarget* target_;
  std::vector<std::string> earlier_;
  std::optional<Seconds> time_left_;
  std::set<Edge> edges_;
  int signal_ = 0;
  bool is_refreshed_ = false;
};

std::unique_ptr<target::Worker> ScriptedTarget::open() { return std::make_unique<ScriptedWorker>(*this); }

Step ScriptedTarget::step_for(std::string_view bytes, const std::vector<std::string>& earlier, bool is_alone) {
  std::unique_lock lock(mutex_);
  const bool has_company = !is_alone && meeting_ < 2;
  if (has_company) {
    ++meeting_;
    arrived_.notify_all();
    arrived_.wait(lock, [this] { return meeting_ == 2; });
  }
  return script_({bytes, earlier, has_company});
}

}  // namespace jostle::engine

#include "target/with_cold_runs.hpp"

#include <atomic>
#include <mutex>

#include "base/format.hpp"

namespace jostle::target {
namespace {

class TwoWayTarget final : public Target {
 public:
  TwoWayTarget(std::unique_ptr<Target> cold, std::unique_ptr<Target> fast, std::string name, std::string refused)
      : cold_(std::move(cold)), fast_(std::move(fast)), name_(std::move(name)), refused_(std::move(refused)) {}

  Traits traits() const override {
    Traits both = cold_->traits();
    both.most_batched = fast_->traits().most_batched;
    both.shows_coverage = fast_->traits().shows_coverage;
    return both;
  }
  std::unique_ptr<Worker> open() override;
  std::vector<std::string> notes() const override { return is_cold_ ? std::vector{note_} : fast_->notes(); }

  bool is_cold() const { return is_cold_; }
  std::string_view refused() const { return refused_; }

  void go_on_cold(std::string_view reason) {
    const std::scoped_lock lock(mutex_);
    if (is_cold_) return;
    note_ = formatted("{} was not used, because {}; the command was started for each case", name_, reason);
    is_cold_ = true;
  }

 private:
  std::unique_ptr<Target> cold_;
  std::unique_ptr<Target> fast_;
  std::string name_;
  std::string refused_;
  std::atomic<bool> is_cold_ = false;
  std::mutex mutex_;
  std::string note_;
};

class TwoWayWorker final : public Worker {
 public:
  TwoWayWorker(TwoWayTarget& target, std::unique_ptr<Worker> cold, std::unique_ptr<Worker> fast)
      : target_(&target), cold_(std::move(cold)), fast_(std::move(fast)) {}

  Reply run(const Request& request) override { return (may_run_fast(request) ? fast_ : cold_)->run(request); }

  std::vector<Reply> run_batch(std::span<const Request> batch) override {
    std::size_t count = 0;
    while (count < batch.size() && may_run_fast(batch[count])) ++count;
    return count == 0 ? cold_->run_batch(batch) : fast_->run_batch(batch.first(count));
  }

  void forget_edges() override {
    cold_->forget_edges();
    fast_->forget_edges();
  }

 private:
  bool may_run_fast(const Request& request) {
    if (request.is_alone || request.is_exact || request.baseline.empty() || !request.cuts.empty()) return false;
    if (!target_->is_cold() && request.baseline != compared_baseline_) compare_on_baseline(request);
    return !target_->is_cold();
  }

  void compare_on_baseline(const Request& like) {
    compared_baseline_ = like.baseline;
    const Request request{.bytes = like.baseline, .timeout = like.timeout, .baseline = like.baseline};
    const Reply cold = cold_->run(request);
    try {
      if (!target_->refused().empty()) compare_on_refused(request);
      // The first run may use up what later ones need, or change what the driver loads for them.
      fast_->run(request);
      const Reply fast = fast_->run(request);
      compare_endings("the fixture", fast, cold);
      if (!target_->is_cold() && fast.output != cold.output && cold_->run(request).output == cold.output)
        target_->go_on_cold("with it the fixture gives another output");
    } catch (const Error& error) {
      const std::string_view reason = error.what();
      target_->go_on_cold(formatted("it did not start ({})", reason.substr(0, reason.find('\n'))));
    }
  }

  void compare_on_refused(Request request) {
    fast_->run(request);
    request.bytes = target_->refused();
    const Reply cold = cold_->run(request);
    if (cold.ending != Ending::timed_out) compare_endings("text that is not JSON", fast_->run(request), cold);
  }

  void compare_endings(std::string_view input, const Reply& fast, const Reply& cold) {
    if (fast.ending == cold.ending && fast.code == cold.code) return;
    target_->go_on_cold(
        formatted("with it {} gives {}, and without it {}", input, describe_ending(fast), describe_ending(cold)));
  }

  TwoWayTarget* target_;
  std::unique_ptr<Worker> cold_;
  std::unique_ptr<Worker> fast_;
  std::string compared_baseline_;
};

std::unique_ptr<Worker> TwoWayTarget::open() {
  return std::make_unique<TwoWayWorker>(*this, cold_->open(), fast_->open());
}

}  // namespace

std::unique_ptr<Target> with_cold_runs(std::unique_ptr<Target> cold, std::unique_ptr<Target> fast, std::string name,
                                       std::string refused) {
  return std::make_unique<TwoWayTarget>(std::move(cold), std::move(fast), std::move(name), std::move(refused));
}

}  // namespace jostle::target

#include "target/driver/driven_target.hpp"

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <random>

#include "base/format.hpp"
#include "json/parse.hpp"
#include "json/string.hpp"
#include "os/system.hpp"
#include "target/driver/driver.hpp"
#include "target/driver/driver_files.hpp"

namespace jostle::target {
namespace {

/// A frame's header and the stack of an exception come on top of what --max-bytes allows a result.
constexpr std::uint64_t room_for_frames = 1U << 20;
constexpr unsigned most_cases_in_batch = 1024;

/// What the strings are that a function returns.
enum class Strings : std::uint8_t { values, json_texts, either };

bool is_json(const std::string& text) { return json::try_parse(text).document.has_value(); }

/// From the string for a baseline. One such as `12345` may be JSON only by chance.
Strings strings_like(const std::string& text) {
  if (!is_json(text)) return Strings::values;
  return text.find_first_of("{[\"") == std::string::npos ? Strings::either : Strings::json_texts;
}

class DrivenTarget final : public Target {
 public:
  DrivenTarget(DriverCommand command, const Spec& spec, const os::Stop* stop, Reset reset)
      : command_(std::move(command)), spec_(spec), stop_(stop), reset_(std::move(reset)) {}

  Traits traits() const override {
    return reset_.limit({.is_stream = true,
                         .is_function = true,
                         .default_jobs = os::core_count(),
                         .most_jobs = os::most_children(),
                         .most_batched = reset_.is_set() ? 1U : most_cases_in_batch,
                         .shows_coverage = true});
  }
  std::unique_ptr<Worker> open() override;

  const Reset& reset() const { return reset_; }

  std::unique_ptr<Driver> start(Seconds timeout) {
    const std::string marker = formatted("jostle-{:08x}", std::random_device()());
    os::Launch launch{command_.interpreter, spec_.cwd, spec_.max_bytes + room_for_frames, stop_, true};
    launch.command.insert(launch.command.end(), {main_file(), marker});
    launch.command.insert(launch.command.end(), command_.arguments.begin(), command_.arguments.end());
    return std::make_unique<Driver>(launch, marker, setup_time(timeout));
  }

  Reply reply_in(Driver::Answer answer, const Request& request) {
    Reply& reply = answer.reply;
    if (request.baseline.empty() && reply.succeeded())
      strings_ = answer.is_text ? strings_like(reply.output) : Strings::values;
    if (answer.is_text && (strings_ == Strings::values || (strings_ == Strings::either && !is_json(reply.output))))
      reply.output = json::quote(reply.output);
    if (std::max(reply.output.size(), reply.errors.size()) > spec_.max_bytes && reply.ending == Ending::exited)
      reply.ending = Ending::flooded;
    return std::move(reply);
  }

 private:
  std::string main_file() {
    const std::scoped_lock lock(mutex_);
    if (main_file_.empty()) main_file_ = write_driver(command_.language, folder_.emplace());
    return main_file_;
  }

  DriverCommand command_;
  Spec spec_;
  const os::Stop* stop_;
  Reset reset_;
  std::atomic<Strings> strings_ = Strings::values;
  std::mutex mutex_;
  std::optional<RunFolder> folder_;
  std::string main_file_;
};

class DrivenWorker final : public Worker {
 public:
  explicit DrivenWorker(DrivenTarget& target) : target_(&target) {}

  Reply run(const Request& request) override { return std::move(run_batch({&request, 1}).front()); }

  std::vector<Reply> run_batch(std::span<const Request> batch) override {
    const Request& first = batch.front();
    std::optional<Reply> earlier_end = await_end(Seconds(0));
    target_->reset().run(first.timeout);
    if (!driver_) driver_ = target_->start(first.timeout);
    std::vector<Reply> replies;
    for (Driver::Answer& answer : driver_->run(batch))
      replies.push_back(target_->reply_in(std::move(answer), batch[replies.size()]));
    if (std::optional<Reply> end = first.lingers ? await_end(lingering_time) : std::nullopt)
      replies.back() = std::move(*end);
    if (earlier_end) replies.front().earlier_end = std::make_shared<const Reply>(std::move(*earlier_end));
    return replies;
  }

  std::optional<Reply> await_end(Seconds time) override {
    if (!driver_ || !driver_->ends_within(time)) return std::nullopt;
    std::optional<Reply> end = std::exchange(driver_, nullptr)->take_end();
    return end && !end->succeeded() ? std::move(end) : std::nullopt;
  }

  void refresh() override { driver_.reset(); }
  void forget_edges() override { driver_.reset(); }

 private:
  DrivenTarget* target_;
  std::unique_ptr<Driver> driver_;
};

std::unique_ptr<Worker> DrivenTarget::open() { return std::make_unique<DrivenWorker>(*this); }

}  // namespace

std::unique_ptr<Target> driven_target(DriverCommand command, const Spec& spec, const os::Stop* stop, Reset reset) {
  return std::make_unique<DrivenTarget>(std::move(command), spec, stop, std::move(reset));
}

std::unique_ptr<Target> call_target(const Spec& spec, const os::Stop* stop, Reset reset) {
  Callee callee = callee_of(spec);
  return driven_target(
      {callee.language, std::move(callee.interpreter), {"call", spec.call, std::string(pass_name(spec.pass))}}, spec,
      stop, std::move(reset));
}

}  // namespace jostle::target

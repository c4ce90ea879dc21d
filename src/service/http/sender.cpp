#include "service/http/sender.hpp"

#include <optional>
#include <utility>

#include "base/http_status.hpp"
#include "engine/redirect.hpp"
#include "os/stop.hpp"
#include "target/http/script_runner.hpp"

namespace jostle::service {
namespace {

using SharedScript = std::shared_ptr<const target::Script>;

class ScriptedWorker final : public target::Worker {
 public:
  ScriptedWorker(std::unique_ptr<target::Worker> server, SharedScript script)
      : server_(std::move(server)), script_(std::move(script)) {}

  target::Reply run(const target::Request& request) override {
    target::Request scripted = request;
    scripted.script = script_;
    return server_->run(scripted);
  }
  std::optional<target::Reply> await_end(Seconds time) override { return server_->await_end(time); }
  void refresh() override { server_->refresh(); }

 private:
  std::unique_ptr<target::Worker> server_;
  SharedScript script_;
};

/// All operations share one server.
class ScriptedTarget final : public target::Target {
 public:
  ScriptedTarget(target::Target& server, SharedScript script) : server_(&server), script_(std::move(script)) {}

  /// One case could otherwise be blamed for what another has put in a list.
  target::Traits traits() const override {
    target::Traits traits = server_->traits();
    traits.default_jobs = 1;
    return traits;
  }
  std::unique_ptr<target::Worker> open() override { return std::make_unique<ScriptedWorker>(server_->open(), script_); }

 private:
  target::Target* server_;
  SharedScript script_;
};

}  // namespace

Sender::Sender(const engine::Settings& settings)
    : settings_(&settings),
      reader_({}, settings.setup.crashes, settings.max_bytes()),
      worker_(settings.programs.front().target->open()),
      start_(settings.clock->now()),
      time_left_([this] { return settings_->max_time ? *settings_->max_time - elapsed() : Seconds::max(); }) {}

target::Reply Sender::send(const target::Script& script, std::string_view body) {
  if (settings_->stop != nullptr && settings_->stop->requested()) throw os::Stopped();
  if (time_left_() <= Seconds(0)) throw CutOff("--max-time was over before its first case");
  auto own = std::make_shared<target::Script>(script);
  own->skips_reset = runs_ > 0;
  try {
    target::Reply reply =
        worker_->run({.bytes = body, .timeout = settings_->setup.timeout, .time_left = &time_left_, .script = own});
    ++runs_;
    if (settings_->on_progress) settings_->on_progress({"finding working requests", runs_});
    return reply;
  } catch (const target::Unprepared&) {
    throw;
  } catch (const Error& error) {
    throw CutOff(error.what());
  }
}

bool Sender::is_success(const target::Reply& reply) const {
  const bool is_carried_out =
      !reply.is_redirect() || (reply.code == http_status::see_other && !engine::leads_to_login(reply));
  return reader_.is_success(reply) && is_carried_out;
}

bool Sender::is_failure(const target::Reply& reply) const {
  if (reply.ending == target::Ending::unsent || reply.code == http_status::not_implemented) return false;
  return reply.ending == target::Ending::timed_out || reader_.refusals().crash_in(reply).has_value();
}

Route Sender::route_with(target::Script script) const {
  Route route{.spec = settings_->setup.target, .rules = {.output = compare::OutputKind::none}};
  route.spec.script = std::make_shared<const target::Script>(std::move(script));
  route.target = std::make_shared<ScriptedTarget>(*settings_->programs.front().target, route.spec.script);
  return route;
}

bool Sender::is_short_of_time() const { return settings_->max_time && 3 * elapsed() > *settings_->max_time; }

}  // namespace jostle::service

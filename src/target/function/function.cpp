#include "target/function/function.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <exception>
#include <limits>
#include <typeinfo>

#include "base/format.hpp"
#include "target/function/watcher.hpp"

namespace jostle::target {
namespace {

using Function = std::function<std::string(std::string_view)>;

/// The type of the exception that is being handled, as source code spells it.
std::string thrown_type() {
  const std::type_info* const type = abi::__cxa_current_exception_type();
  if (type == nullptr) return "foreign exception";
  const std::unique_ptr<char, void (*)(void*)> name(abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr),
                                                    std::free);
  return name ? name.get() : type->name();
}

class FunctionWorker final : public Worker {
 public:
  explicit FunctionWorker(const Function& function) : function_(&function) {}

  Reply run(const Request& request) override {
    if (!watcher_ || request.watch == Watch::nothing) return call(request);
    watcher_->start();
    Reply reply = call(request);
    reply.coverage = watcher_->finish(request.watch);
    return reply;
  }

  void forget_edges() override {
    if (watcher_) watcher_->forget();
  }

 private:
  // Not timed: reading the clock twice would cost as much as a small function.
  Reply call(const Request& request) const {
    try {
      return {.output = (*function_)(request.bytes)};
    } catch (const std::exception& error) {
      return {.ending = Ending::threw, .errors = formatted("{}: {}", thrown_type(), error.what())};
    } catch (...) {
      return {.ending = Ending::threw, .errors = formatted("{}: not a std::exception", thrown_type())};
    }
  }

  const Function* function_;
  std::unique_ptr<Watcher> watcher_ = make_watcher();
};

class FunctionTarget final : public Target {
 public:
  explicit FunctionTarget(Function function) : function_(std::move(function)) {}

  Traits traits() const override {
    const Instrumentation instrumentation = own_instrumentation();
    return {.is_function = true,
            .default_jobs = 1,
            .most_jobs = instrumentation == Instrumentation::counters ? 1 : std::numeric_limits<unsigned>::max(),
            .shows_coverage = instrumentation != Instrumentation::none};
  }
  std::unique_ptr<Worker> open() override { return std::make_unique<FunctionWorker>(function_); }

 private:
  Function function_;
};

}  // namespace

std::unique_ptr<Target> function_target(Function function) {
  if (!function) fail("the function to test is empty");
  return std::make_unique<FunctionTarget>(std::move(function));
}

}  // namespace jostle::target

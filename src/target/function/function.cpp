#include "target/function/function.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <exception>
#include <limits>
#include <typeinfo>

#include "base/format.hpp"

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

  // Not timed: reading the clock twice would cost as much as a small function.
  Reply run(const Request& request) override {
    try {
      return {.output = (*function_)(request.bytes)};
    } catch (const std::exception& error) {
      return {.ending = Ending::threw, .errors = formatted("{}: {}", thrown_type(), error.what())};
    } catch (...) {
      return {.ending = Ending::threw, .errors = formatted("{}: not a std::exception", thrown_type())};
    }
  }

 private:
  const Function* function_;
};

class FunctionTarget final : public Target {
 public:
  explicit FunctionTarget(Function function) : function_(std::move(function)) {}

  Traits traits() const override {
    return {.is_function = true, .default_jobs = 1, .most_jobs = std::numeric_limits<unsigned>::max()};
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

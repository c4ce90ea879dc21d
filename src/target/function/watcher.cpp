#include "target/function/watcher.hpp"

#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "target/function/trace.hpp"
#include "target/seen_edges.hpp"

#ifdef __linux__
// The linker marks both ends of the counters' section. Reading that takes no callback, which a fuzzer may want.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
[[gnu::weak]] extern const std::uint8_t __start___sancov_cntrs[];
[[gnu::weak]] extern const std::uint8_t __stop___sancov_cntrs[];
}
// NOLINTEND(readability-identifier-naming)
#endif

namespace jostle::target {
namespace {

std::span<const std::uint8_t> own_counters() {
#ifdef __linux__
  return {&__start___sancov_cntrs[0], &__stop___sancov_cntrs[0]};
#else
  return {};
#endif
}

class CallbackWatcher final : public Watcher {
 public:
  void start() override { outer_ = std::exchange(Trace::active, &trace_); }

  std::shared_ptr<const Coverage> finish(Watch watch) override {
    Trace::active = outer_;
    return trace_.finish(watch);
  }

  void forget() override { trace_.forget(); }

 private:
  Trace trace_;
  Trace* outer_ = nullptr;
};

/// The counters are only read, since libFuzzer may be reading them too.
class CounterWatcher final : public Watcher {
 public:
  void start() override { std::memcpy(before_, counters_, size_); }

  std::shared_ptr<const Coverage> finish(Watch watch) override {
    std::memcpy(changes_, counters_, size_);
    for (std::size_t at = 0; at < size_; ++at) changes_[at] ^= before_[at];
    return seen_.coverage_in({changes_, size_}, watch);
  }

  void forget() override { seen_.forget(); }

 private:
  const std::uint8_t* counters_ = own_counters().data();
  std::size_t size_ = own_counters().size();
  std::vector<std::uint8_t> copies_ = std::vector<std::uint8_t>(2 * size_);
  std::uint8_t* before_ = copies_.data();
  std::uint8_t* changes_ = before_ + size_;
  SeenEdges seen_;
};

}  // namespace

Instrumentation own_instrumentation() {
  if (Trace::has_callbacks) return Instrumentation::callbacks;
  return own_counters().empty() ? Instrumentation::none : Instrumentation::counters;
}

std::unique_ptr<Watcher> make_watcher() {
  if (own_instrumentation() == Instrumentation::callbacks) return std::make_unique<CallbackWatcher>();
  if (own_instrumentation() == Instrumentation::counters) return std::make_unique<CounterWatcher>();
  return nullptr;
}

}  // namespace jostle::target

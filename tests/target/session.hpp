#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <memory>
#include <string>
#include <string_view>

#include "jostle/error.hpp"
#include "target/executors.hpp"
#include "target/spec.hpp"

namespace jostle::target {

/// A target with one worker.
struct Session {
  explicit Session(const Spec& spec, const os::Stop* stop = nullptr)
      : target(make_target(spec, stop)), worker(target->open()) {}

  Reply run(std::string_view bytes, double timeout = 60) const {
    return worker->run({.bytes = bytes, .timeout = Seconds(timeout), .baseline = "base"});
  }

  std::unique_ptr<Target> target;
  std::unique_ptr<Worker> worker;
};

class Variable {
 public:
  Variable(const char* name, const std::string& value) : name_(name) { setenv(name, value.c_str(), 1); }
  ~Variable() { unsetenv(name_); }

 private:
  const char* name_;
};

inline ::testing::AssertionResult holds(std::string_view text, std::string_view part) {
  if (text.find(part) != std::string_view::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "no '" << part << "' in '" << text << "'";
}

template <typename Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

/// The Error that setting the target up, or its first request, throws.
inline std::string refusal(const Spec& spec) {
  return error_of([&] { Session(spec).run("x"); });
}

}  // namespace jostle::target

#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "target/http/client.hpp"
#include "target/script.hpp"
#include "target/target.hpp"

namespace jostle::target {

/// A server refuses to make what a case needs.
class Unprepared : public Error {
 public:
  using Error::Error;
};

/// Sends the steps of a script, as one request to those above it. Safe to use from several threads.
class ScriptRunner {
 public:
  using Send = std::function<HttpResult(const Request&)>;

  /// The endpoint must outlive it.
  ScriptRunner(const Endpoint& endpoint, Send send);

  /// The result is the tested step's, unless another meets trouble. Throws Unprepared.
  HttpResult run(const std::shared_ptr<const Script>& script, const Request& request);

  /// For when the server has lost its state.
  void forget();

 private:
  /// What a step that has succeeded can give to later ones.
  struct Done {
    std::vector<std::string> values;  ///< Of its fills.
    std::string body;
    std::string reply;
    std::string location;
    std::string etag;
  };
  using Progress = std::vector<std::optional<Done>>;

  /// Resources that have met only refusals, and so are as good as new.
  struct Spare {
    std::shared_ptr<const Script> script;
    Progress progress;
    unsigned uses = 0;
  };

  std::optional<std::string> value_of(const Fill& fill, const Progress& progress);
  /// Nothing if a value for it is missing.
  std::optional<HttpResult> send_step(const Script& script, std::size_t index, Request request, Progress& progress);
  std::optional<HttpResult> prepare(const Script& script, const Request& request, Progress& progress);
  HttpResult follow_up(const Script& script, const Request& request, Progress& progress, HttpResult own);
  void clean_up_after(const Script& script, std::size_t failed, const Request& request, Progress& progress);
  bool still_fails(const Script& script, std::size_t index, const Request& request, Progress& progress);
  bool keep_own_elements(const Step& step, const Progress& progress, Reply& list);
  bool is_left_out(const Step& step, const Request& request);
  Spare take_spare(const std::shared_ptr<const Script>& script);

  const Endpoint* endpoint_;
  Send send_;
  std::atomic<std::uint64_t> next_number_;
  std::mutex mutex_;
  std::vector<Spare> spares_;
  std::set<std::string> broken_;     ///< Shared steps that fail whatever the case,
  std::set<std::string> too_large_;  ///< and those whose replies have become too large to ask for after every one.
};

}  // namespace jostle::target

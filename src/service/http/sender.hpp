#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

#include "engine/settings.hpp"
#include "oracle/reader.hpp"
#include "service/operation.hpp"
#include "target/script.hpp"

namespace jostle::service {

/// Nothing further can be sent: the server is gone, or the time is over.
class CutOff : public Error {
 public:
  using Error::Error;
};

/// Sends the survey's requests, one at a time.
class Sender {
 public:
  /// The settings must outlive it.
  explicit Sender(const engine::Settings& settings);

  /// Throws CutOff, and target::Unprepared.
  target::Reply send(const target::Script& script, std::string_view body);

  /// The next request gets a fresh server, if it is ours.
  void refresh() { worker_->refresh(); }

  /// Whether the request was carried out. A redirect is none, unless it is to what the request has made.
  bool is_success(const target::Reply& reply) const;
  bool is_failure(const target::Reply& reply) const;

  /// The same server with this script, for the engine. It has no schemas.
  Route route_with(target::Script script) const;

  /// Whether the survey has had its part of `--max-time`, and should do only what it must.
  bool is_short_of_time() const;

  std::uint64_t runs() const { return runs_; }
  Seconds elapsed() const { return settings_->clock->now() - start_; }

 private:
  const engine::Settings* settings_;
  oracle::Reader reader_;
  std::unique_ptr<target::Worker> worker_;
  Seconds start_;
  std::function<Seconds()> time_left_;
  std::uint64_t runs_ = 0;
};

}  // namespace jostle::service

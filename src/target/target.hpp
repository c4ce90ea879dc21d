#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "jostle/error.hpp"
#include "target/reply.hpp"

// Bytes in, reply out. Everything above this interface is the same for a process, a server and a C++ function.
namespace jostle::target {

struct Address;
struct Script;

struct Request {
  std::string_view bytes;
  std::span<const std::uint32_t> cuts;  ///< Ascending offsets at which to wait until the program has read everything.
  Seconds timeout{10};
  /// Bytes that are known to get an answer, or none while the baseline itself runs. A stream sends them after the
  /// request, to tell silence from a hang and to see that the program has survived.
  std::string_view baseline;
  bool lingers = false;   ///< Waits a little after the answer, to see whether a long-lived program then dies.
  bool is_alone = false;  ///< Nothing else runs, and it is worth waiting for all that a server logs.
  /// It is one of a sequence that has to arrive as it is: no baseline follows it, and it is not tried again.
  bool is_exact = false;
  /// For how long it may still wait for a server that is not ready. Null for no bound.
  const std::function<Seconds()>* time_left = nullptr;
  Watch watch = Watch::nothing;
  std::shared_ptr<const Script> script;  ///< HTTP. In place of the spec's.
  const Address* address = nullptr;      ///< HTTP. Set for one request of a script.

  /// As much of the wait as there is time for.
  Seconds bounded(Seconds wait) const {
    return time_left == nullptr ? wait : std::clamp((*time_left)(), Seconds(0), wait);
  }
};

/// What a program is sent to see how it refuses.
inline constexpr std::string_view malformed_text = "{this is not JSON";

/// See Request::lingers.
inline constexpr Seconds lingering_time(0.25);

/// A server asks to wait for longer than the request may.
class Throttled : public Error {
 public:
  using Error::Error;
};

/// A server that has answered before no longer does, and is not ours to restart.
class Gone : public Error {
 public:
  using Error::Error;
};

/// Runs one request at a time, on one thread at a time.
class Worker {
 public:
  virtual ~Worker() = default;

  /// Throws Error if the program cannot be reached at all, and Stopped when asked to stop.
  virtual Reply run(const Request& request) = 0;

  /// The replies to the first of the requests, and to as many of the next as it could send with that.
  virtual std::vector<Reply> run_batch(std::span<const Request> batch) { return {run(batch.front())}; }

  /// Waits up to this long for a long-lived process to fail after its last answer, and returns how it did.
  virtual std::optional<Reply> await_end(Seconds /*time*/) { return std::nullopt; }

  /// Drops what earlier requests may have left behind, such as a long-lived process.
  virtual void refresh() {}

  /// Makes every edge new again. See Watch.
  virtual void forget_edges() {}
};

struct Traits {
  bool takes_cuts = false;
  bool one_line = false;     ///< An input cannot hold a line break.
  bool is_stream = false;    ///< Each worker has a long-lived process.
  bool is_server = false;    ///< All workers share one, which we have started.
  bool is_function = false;  ///< It has no exit status, and returns its result.
  unsigned default_jobs = 1;
  unsigned most_jobs = 1;
  unsigned most_batched = 1;  ///< How many requests are worth giving to run_batch().
  bool shows_coverage = false;

  bool is_long_lived() const { return is_stream || is_server; }
};

/// A program under test. It must outlive its workers.
class Target {
 public:
  virtual ~Target() = default;

  virtual Traits traits() const = 0;
  virtual std::unique_ptr<Worker> open() = 0;

  /// What the report should say of how the program was run. Nothing runs beside this call.
  virtual std::vector<std::string> notes() const { return {}; }
};

}  // namespace jostle::target

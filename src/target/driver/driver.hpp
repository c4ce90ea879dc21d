#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "os/process.hpp"
#include "target/driver/frame.hpp"
#include "target/target.hpp"

namespace jostle::target {

/// A running driver, in terms of batches and replies.
class Driver {
 public:
  struct Answer {
    Reply reply;
    bool is_text = false;  ///< The function returned a string, and the output is that as it is.
  };

  /// The marker is among the command's words. Throws Error unless it gets ready in time.
  Driver(const os::Launch& launch, const std::string& marker, Seconds time_to_start);

  /// The answers to the first of the requests, at least one. If the driver ends or hangs, that is the last.
  std::vector<Answer> run(std::span<const Request> batch);

  /// Waits up to this long for it to end by itself, as a timer or a thread that a case has left may make it.
  bool ends_within(Seconds time);
  bool has_ended() const { return has_ended_; }

  /// How it has ended after its last answer, if that was not an answer itself.
  std::optional<Reply> take_end() { return std::exchange(end_, std::nullopt); }

 private:
  void send(std::span<const Request> batch);
  std::optional<Frame> receive(os::Clock::time_point deadline);
  Reply finish();

  os::Process process_;
  FrameReader frames_;
  Seconds time_to_measure_;
  std::string batch_;
  bool is_late_ = false;  ///< The last deadline passed before a frame came.
  bool has_ended_ = false;
  std::optional<Reply> end_;
};

}  // namespace jostle::target

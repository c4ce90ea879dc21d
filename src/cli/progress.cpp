#include "cli/progress.hpp"

#include <algorithm>
#include <chrono>

#include "base/format.hpp"
#include "base/quantity.hpp"
#include "base/text.hpp"
#include "cli/console.hpp"
#include "os/system.hpp"

namespace jostle::cli {
namespace {

using namespace std::chrono_literals;

std::string line_for(const engine::Progress& progress, Seconds elapsed) {
  constexpr std::size_t cells = 20;
  const double done = std::clamp(progress.done, 0.0, 1.0);
  std::string line = formatted("[{:<{}}] {}, {}, {:.0f} s", std::string(static_cast<std::size_t>(done * cells), '='),
                               cells, progress.activity, counted(progress.runs, "run"), elapsed.count());
  if (done > 0 && done < 1) {
    const double left = 1 + (elapsed.count() * (1 - done) / done);
    line += left < 120 ? formatted(", about {:.0f} s left", left) : formatted(", about {:.0f} min left", left / 60);
  }
  return line;
}

}  // namespace

ProgressBar::ProgressBar() : width_(os::terminal_width(stderr)) {
  if (is_shown()) painter_ = JoiningThread([this] { draw_until_over(); });
}

ProgressBar::~ProgressBar() {
  const std::scoped_lock lock(mutex_);
  is_over_ = true;
  woken_.notify_one();
}

void ProgressBar::update(const engine::Progress& progress) {
  const std::scoped_lock lock(mutex_);
  progress_ = progress;
}

void ProgressBar::draw_until_over() {
  const auto start = std::chrono::steady_clock::now();
  std::unique_lock lock(mutex_);
  bool drawn = false;
  while (!woken_.wait_for(lock, drawn ? 100ms : 1000ms, [this] { return is_over_; })) {
    print_note(
        formatted("\r{}\x1b[K", line_for(progress_, std::chrono::steady_clock::now() - start).substr(0, width_ - 1)));
    drawn = true;
  }
  if (drawn) print_note("\r\x1b[K");
}

}  // namespace jostle::cli

#include "os/windows/feeder.hpp"

#include <algorithm>

namespace jostle::os {

Feeder::Feeder(Handle pipe, Feed first) : pipe_(std::move(pipe)), feed_(first) {
  piece_.reserve(block_size);
  std::unique_lock lock(mutex_);
  write_piece(lock);
  if (pipe_.is_open()) thread_ = std::thread([this] { run(); });
}

void Feeder::start(Feed feed) {
  const std::scoped_lock lock(mutex_);
  feed_ = feed;
  sent_ = 0;
  changed_.notify_one();
}

bool Feeder::delivered() const {
  const std::scoped_lock lock(mutex_);
  return sent_ == feed_.bytes.size();
}

void Feeder::stop() {
  std::unique_lock lock(mutex_);
  stopping_ = true;
  // That fails the call in which the thread waits, and any that it is about to make.
  if (pipe_.is_open()) DisconnectNamedPipe(pipe_.get());
  changed_.notify_one();
  lock.unlock();
  if (thread_.joinable()) thread_.join();
}

void Feeder::run() {
  std::unique_lock lock(mutex_);
  while (pipe_.is_open()) {
    changed_.wait(lock, [this] { return stopping_ || sent_ < feed_.bytes.size() || feed_.then_close; });
    if (stopping_) return;
    if (at_cut()) {
      feed_.cuts = feed_.cuts.subspan(1);
      lock.unlock();
      FlushFileBuffers(pipe_.get());  // Returns when the child has read everything.
      lock.lock();
    } else {
      write_piece(lock);
    }
  }
}

void Feeder::write_piece(std::unique_lock<std::mutex>& lock) {
  const std::size_t end = feed_.cuts.empty() ? feed_.bytes.size() : feed_.cuts.front();
  piece_ = feed_.bytes.substr(sent_, std::min<std::size_t>(end - sent_, block_size));
  // Counted first: the child may answer before the write returns.
  sent_ += piece_.size();
  if (!piece_.empty()) {
    lock.unlock();
    // A failure means that the child has closed its end, and input that is never read is no fault.
    OVERLAPPED write{.hEvent = written_.get()};
    DWORD wrote = 0;
    if (!WriteFile(pipe_.get(), piece_.data(), static_cast<DWORD>(piece_.size()), nullptr, &write) &&
        GetLastError() == ERROR_IO_PENDING) {
      GetOverlappedResult(pipe_.get(), &write, &wrote, TRUE);
    }
    lock.lock();
  }
  if (sent_ == feed_.bytes.size() && feed_.then_close) pipe_.close();
}

}  // namespace jostle::os

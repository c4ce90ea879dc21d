#include "os/posix/channel.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <utility>

namespace jostle::os {

// We keep the child's ends open too, so a write never raises SIGPIPE.
Channel::Channel(int number) : number_(number) {
  to_child_.reader = at_least(number + 2, std::move(to_child_.reader));
  from_child_.writer = at_least(number + 2, std::move(from_child_.writer));
  to_child_.writer.make_nonblocking();
}

std::vector<SharedDescriptor> Channel::child_ends() const {
  return {{to_child_.reader.get(), number_}, {from_child_.writer.get(), number_ + 1}};
}

void Channel::send(std::string_view bytes) const {
  if (write(to_child_.writer.get(), bytes.data(), bytes.size()) < 0) fail_with_errno("write to the program");
}

bool Channel::receive(std::string& bytes, std::chrono::milliseconds wait) const {
  pollfd watched{from_child_.reader.get(), POLLIN, 0};
  if (poll(&watched, 1, static_cast<int>(wait.count())) <= 0) return false;
  std::array<char, 4096> block;
  const ssize_t got = read(watched.fd, block.data(), block.size());
  if (got > 0) bytes.append(block.data(), static_cast<std::size_t>(got));
  return got > 0;
}

}  // namespace jostle::os

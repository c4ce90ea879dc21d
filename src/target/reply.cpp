#include "target/reply.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "os/system.hpp"

namespace jostle::target {
namespace {

/// Several statuses go by the name of one signal, and the number is what a user of Windows can look up.
std::string windows_status(int code) {
  return code < 0 ? formatted(" (0x{:08X})", static_cast<std::uint32_t>(code)) : "";
}

}  // namespace

std::string signal_behind(const Reply& reply) {
  if (reply.ending == Ending::signalled) return os::signal_name(reply.code);
  constexpr int added_by_shell = 128;
  return reply.code > added_by_shell ? os::signal_name(reply.code - added_by_shell) : "";
}

std::string describe_ending(const Reply& reply) {
  switch (reply.ending) {
    case Ending::exited: return formatted("exit {}", reply.code);
    case Ending::signalled: return formatted("killed by {}{}", os::signal_name(reply.code), windows_status(reply.code));
    case Ending::timed_out: return formatted("no answer in {:.1f} s", reply.duration.count());
    case Ending::threw: return formatted("threw {}", visible(reply.errors.substr(0, reply.errors.find(": "))));
    case Ending::raised: return "threw";
    case Ending::refused: return "refused";
    case Ending::unsent: return "not called";
    case Ending::answered: return formatted("HTTP {}", reply.code);
    case Ending::dropped: return "connection lost";
    case Ending::silent: return "no reply";
    case Ending::flooded: break;
  }
  return "wrote more than --max-bytes";
}

std::string describe_failure(const Reply& reply) {
  const std::string_view errors = trimmed(reply.errors);
  if (errors.empty()) return describe_ending(reply);
  return formatted("{}: {}", describe_ending(reply), visible(excerpt(errors, errors.size(), 300)));
}

}  // namespace jostle::target

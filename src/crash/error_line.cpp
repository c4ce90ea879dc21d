#include "base/text.hpp"
#include "crash/crash.hpp"
#include "crash/scan.hpp"

namespace jostle::crash {

std::string wording_of(std::string_view line) { return gist(line); }

std::string Refusals::error_line(const target::Reply& reply, const target::Reply& usual) const {
  const std::vector<std::string> lines = last_lines(reply.errors == usual.errors ? "" : reply.errors, 1);
  return lines.empty() || rules_.crash_on.size() > 99 ? "" : lines.front();
}

}  // namespace jostle::crash

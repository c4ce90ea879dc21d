#include "check/fuzz/hunt.hpp"

#include <algorithm>
#include <utility>

#include "check/shrink.hpp"

namespace jostle::check {

void Recent::add(const Ticket& ticket) {
  constexpr std::size_t most_remembered = 8192;
  const std::scoped_lock lock(mutex_);
  tickets_.push_back(ticket);
  if (tickets_.size() > most_remembered) tickets_.pop_front();
}

std::vector<Ticket> Recent::take() {
  const std::scoped_lock lock(mutex_);
  const std::deque<Ticket> had = std::exchange(tickets_, {});
  return {had.begin(), had.end()};
}

std::vector<Ticket> hunt(Examiner& examiner, const Baseline& baseline, const Cases& cases,
                         std::span<const Ticket> tickets) {
  Case next;
  const auto is_fatal = [&](const Ticket& ticket) {
    if (!cases.render(ticket, next)) return false;
    const Verdict verdict = examiner.examine(baseline, next.input, {}, 0);
    return verdict.ends_process() || examiner.death_before(baseline, verdict);
  };
  const auto kill = [&](std::span<const Ticket> part) {
    examiner.runner().refresh();
    return std::ranges::any_of(part, is_fatal) || examiner.await_death(baseline, 0);
  };
  // Most deaths come soon after their case, and each try costs a start of the program.
  for (std::size_t count = 0; count < tickets.size();) {
    count = std::min(tickets.size(), std::max<std::size_t>(8, 32 * count));
    const std::span<const Ticket> last = tickets.last(count);
    if (kill(last)) return needed_items(std::vector(last.begin(), last.end()), kill, 1);
  }
  return {};
}

}  // namespace jostle::check

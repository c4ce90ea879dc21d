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

Killers hunt(Examiner& examiner, const Baseline& baseline, const Cases& cases, std::span<const Ticket> tickets) {
  Killers killers{.verdict = Verdict{.outcome = Outcome::crashed}};
  const auto dies_on = [&](const json::Input& input, bool lingers) {
    Verdict verdict = examiner.examine(baseline, input, {.survival = lingers}, 0);
    if (!verdict.is_death()) return verdict.follows_death();
    killers.verdict = std::move(verdict);
    return true;
  };
  const auto kill = [&](std::span<const Ticket> part) {
    examiner.runner().refresh();
    Case next;
    const auto is_fatal = [&](const Ticket& ticket) {
      return cases.render(ticket, next) && dies_on(next.input, false);
    };
    return std::ranges::any_of(part, is_fatal) || dies_on(baseline.input, true);
  };
  // Most deaths come soon after their case, and each try costs a start of the program.
  for (std::size_t count = 0; count < tickets.size() && killers.tickets.empty();) {
    count = std::min(tickets.size(), std::max<std::size_t>(8, 32 * count));
    const std::span<const Ticket> last = tickets.last(count);
    if (kill(last)) killers.tickets = needed_items(std::vector(last.begin(), last.end()), kill, 1);
  }
  return killers;
}

}  // namespace jostle::check

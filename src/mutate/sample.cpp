#include "mutate/sample.hpp"

#include <algorithm>
#include <utility>

#include "base/hash.hpp"
#include "json/parse.hpp"
#include "mutate/value.hpp"

namespace jostle::mutate {
namespace {

/// Starting afresh after a clash keeps all stacks equally likely. After so many starts, only the clash is drawn again.
constexpr int fair_attempts = 32;
/// The draws in a row that may add nothing to a stack.
constexpr int patience = 200;

enum class OnClash : std::uint8_t { give_up, draw_again };

bool fill_stack(const Space& space, Random& random, std::size_t count, OnClash on_clash, std::vector<Mutation>& out) {
  out.clear();
  Mutation drawn;
  for (int misses = 0; out.size() < count && misses < patience; ++misses) {
    if (!space.get(random.below(space.size()), drawn)) continue;
    if (std::ranges::all_of(out, [&](const Mutation& held) { return can_stack(held, drawn); })) {
      out.push_back(drawn);
      misses = 0;
    } else if (on_clash == OnClash::give_up) {
      return false;
    }
  }
  return out.size() == count;
}

}  // namespace

std::optional<std::uint64_t> Urn::draw() {
  if (left_ == 0) return std::nullopt;
  if (left_ > taken_.size() / 4) {
    std::uint64_t drawn = random_.below(taken_.size());
    while (taken_[drawn]) drawn = random_.below(taken_.size());
    taken_[drawn] = true;
    --left_;
    return drawn;
  }
  if (rest_.empty()) {
    for (std::uint64_t number = 0; number < taken_.size(); ++number) {
      if (!taken_[number]) rest_.push_back(number);
    }
  }
  const std::uint64_t at = random_.below(left_--);
  return std::exchange(rest_[at], rest_[left_]);
}

bool Sampler::next(Mutation& out) {
  while (const auto slot = urn_.draw()) {
    if (space_->get(*slot, out)) return true;
  }
  return false;
}

bool draw_stack(const Space& space, Random& random, std::size_t count, std::vector<Mutation>& out) {
  if (space.size() == 0 || count > space.document().size()) return false;
  for (int attempt = 0; attempt < fair_attempts; ++attempt) {
    if (fill_stack(space, random, count, OnClash::give_up, out)) return true;
  }
  return fill_stack(space, random, count, OnClash::draw_again, out);
}

Sieve::Sieve(const json::Document& original) : seen_{fingerprint(original)} {}

bool Sieve::admits(std::string_view mutant) {
  const json::Parsed parsed = json::try_parse(std::string(mutant), {.max_depth = any_depth});
  const bool fresh = seen_.insert(parsed.document ? fingerprint(*parsed.document) : hash(mutant)).second;
  misses_ = fresh ? 0 : misses_ + 1;
  return fresh;
}

bool StackSampler::next(std::vector<Mutation>& stack, std::string& mutant) {
  while (!sieve_.is_exhausted()) {
    if (!draw_stack(*space_, random_, count_, stack)) {
      sieve_.count_miss();
      continue;
    }
    std::ranges::sort(stack, {}, &Mutation::token);
    mutant = json::render(space_->document(), edits_of(space_->document(), stack)).bytes;
    if (sieve_.admits(mutant)) return true;
  }
  return false;
}

}  // namespace jostle::mutate

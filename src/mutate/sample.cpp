#include "mutate/sample.hpp"

#include <algorithm>
#include <utility>

#include "base/hash.hpp"
#include "json/parse.hpp"
#include "json/value_hash.hpp"
#include "mutate/stack.hpp"
#include "mutate/value.hpp"

namespace jostle::mutate {

std::optional<std::uint64_t> ShuffledNumbers::draw() {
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
  while (const auto slot = slots_.draw()) {
    if (space_->get(*slot, out)) return true;
  }
  return false;
}

RepeatFilter::RepeatFilter(const json::Document& original) : seen_{json::value_hash(original)} {}

bool RepeatFilter::admits(std::string_view mutant) {
  const json::Parsed parsed = json::try_parse(std::string(mutant), {.max_depth = any_depth});
  const bool fresh = seen_.insert(parsed.document ? json::value_hash(*parsed.document) : hash(mutant)).second;
  misses_ = fresh ? 0 : misses_ + 1;
  return fresh;
}

bool StackSampler::next(std::vector<Mutation>& stack, std::string& mutant) {
  while (!filter_.is_exhausted()) {
    if (!draw_stack(*space_, random_, count_, stack)) {
      filter_.count_miss();
      continue;
    }
    std::ranges::sort(stack, {}, &Mutation::token);
    mutant = json::render(space_->document(), edits_of(space_->document(), stack)).bytes;
    if (filter_.admits(mutant)) return true;
  }
  return false;
}

}  // namespace jostle::mutate

#include "service/http/refusals.hpp"

#include <algorithm>
#include <cstddef>
#include <set>
#include <vector>

#include "base/format.hpp"
#include "base/http_status.hpp"
#include "base/letters.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "engine/steady_words.hpp"
#include "service/names.hpp"

namespace jostle::service {
namespace {

NameWords words_of_refusal(const target::Reply& reply) {
  constexpr std::size_t most_bytes = 2000;
  return words_in_name(std::string_view(reply.output).substr(0, most_bytes));
}

bool mentions(const target::Reply& reply, std::string_view name) {
  NameWords own = words_in_name(name);
  std::erase_if(own, [](const std::string& word) { return among(word, "code id ids key x"); });
  const NameWords said = words_of_refusal(reply);
  return std::ranges::find_first_of(own, said, {}, stem_of, stem_of) != own.end();
}

bool mentions_something_missing(const target::Reply& reply) {
  return reply.code == http_status::not_found ||
         has_any_word(words_of_refusal(reply), {"exist", "found", "such", "unknown"});
}

bool mentions_a_wrong_value(const target::Reply& reply) {
  return mentions_something_missing(reply) ||
         has_any_word(words_of_refusal(reply), {"invalid", "missing", "required", "valid"});
}

}  // namespace

std::string wording_of_refusal(const target::Reply& reply) {
  const std::set<std::string> words = engine::steady_words(reply.output);
  return formatted("{}: {}", describe_ending(reply), joined(std::vector(words.begin(), words.end()), " "));
}

bool has_got_further(const target::Reply& before, const target::Reply& after, std::string_view name) {
  // A wrong reference is not found, and a right one gets on to a conflict. Another conflict is only another state.
  if (before.code == http_status::conflict) return false;
  if (before.code != after.code && (before.code == http_status::not_found || after.code == http_status::conflict))
    return true;
  if (mentions(after, name)) return false;
  if (mentions(before, name) && mentions_a_wrong_value(before)) return true;
  return before.code == after.code ? mentions_something_missing(before) : after.code != http_status::not_found;
}

}  // namespace jostle::service

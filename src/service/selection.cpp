#include "service/selection.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"

namespace jostle::service {
namespace {

bool fits_pattern(std::string_view name, std::string_view pattern) {
  const std::vector<std::string> parts = split(pattern, "*");
  if (parts.size() == 1) return name == pattern;
  if (!name.starts_with(parts.front())) return false;
  name.remove_prefix(parts.front().size());
  for (const std::string& part : std::span(parts).subspan(1, parts.size() - 2)) {
    const std::size_t at = name.find(part);
    if (at == std::string_view::npos) return false;
    name.remove_prefix(at + part.size());
  }
  return name.ends_with(parts.back());
}

bool fits_any(std::string_view name, std::span<const std::string> patterns) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) { return fits_pattern(name, pattern); });
}

void expect_matches(std::string_view option, std::span<const std::string> patterns,
                    std::span<const std::string> names) {
  for (const std::string& pattern : patterns) {
    if (std::ranges::any_of(names, [&](const std::string& name) { return fits_pattern(name, pattern); })) continue;
    const std::string guess = nearest(pattern, names);
    fail("{} {} matches no operation; {}", option, shell_word(pattern),
         guess.empty() ? "--list shows them" : formatted("did you mean {}?", shell_word(guess)));
  }
}

}  // namespace

bool Selection::includes(std::string_view name) const { return (only.empty() || fits_any(name, only)) && !skips(name); }

bool Selection::names_in_full(std::string_view name) const { return std::ranges::count(only, name) > 0; }

bool Selection::skips(std::string_view name) const { return fits_any(name, skip); }

void Selection::check(std::span<const std::string> names) const {
  expect_matches("--operation", only, names);
  expect_matches("--skip-operation", skip, names);
  if (!names.empty() && std::ranges::none_of(names, [this](const std::string& name) { return includes(name); }))
    fail("--skip-operation leaves no operation");
}

}  // namespace jostle::service

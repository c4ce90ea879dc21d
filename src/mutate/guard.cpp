#include "mutate/guard.hpp"

#include <string>

#include "json/string.hpp"
#include "mutate/value.hpp"

namespace jostle::mutate {
namespace {

/// A number is judged by its text, since it may be a port.
std::string plain_text_of(std::string_view value) {
  const json::Kind kind = value.empty() ? json::Kind::null : kind_of(value);
  if (kind == json::Kind::string) return json::unescape(value.substr(1, value.size() - 2));
  return std::string(kind == json::Kind::number ? value : "");
}

}  // namespace

bool Guard::allows(std::string_view name, std::string_view before, std::string_view after) const {
  const json::Kind kind = kind_of(after);
  if (kind != json::Kind::string && kind != json::Kind::number) return true;
  return is_harmless(name, plain_text_of(before), plain_text_of(after), own_);
}

bool Guard::allows(const Space& space, const Mutation& mutation) const {
  const Action action = mutation.action();
  if (action != Action::replace && action != Action::append && action != Action::add) return true;
  // Mutagens make containers only of nothing, and of what the document holds.
  const json::Kind kind = kind_of(mutation.value());
  if (kind != json::Kind::string && kind != json::Kind::number) return true;
  const json::Document& document = space.document();
  return allows(action == Action::add ? mutation.name : place_name(document, space.parents(), mutation.token),
                action == Action::replace ? document.text(mutation.token) : "", mutation.value());
}

}  // namespace jostle::mutate

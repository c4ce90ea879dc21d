#include "mutate/guard.hpp"

#include <string>

#include "json/string.hpp"
#include "mutate/formats/roles.hpp"
#include "mutate/value.hpp"

namespace jostle::mutate {
namespace {

/// A number is judged by its text, since it may be a port.
std::string plain_text_of(std::string_view value) {
  const json::Kind kind = value.empty() ? json::Kind::null : kind_of(value);
  if (kind == json::Kind::string) return json::unescape(value.substr(1, value.size() - 2));
  return std::string(kind == json::Kind::number ? value : "");
}

bool is_command_name(std::string_view name) { return formats::role_of(name) == formats::Role::command; }

/// The first word of a command that is written as an array, or the value itself.
std::string_view first_word_of(const json::Document& document, json::TokenId value) {
  const bool has_words = document.kind(value) == json::Kind::array && !document.children(value).empty();
  return document.text(has_words ? value + 1 : value);
}

/// An argument of the fixture's would be run there, so it does not count as its own.
bool may_become_first_word(std::string_view name, std::string_view before, std::string_view after) {
  return !is_command_name(name) || before == after || is_harmless(name, plain_text_of(before), plain_text_of(after));
}

}  // namespace

bool Guard::allows(std::string_view name, std::string_view before, std::string_view after) const {
  const json::Kind kind = kind_of(after);
  if (kind != json::Kind::string && kind != json::Kind::number) return true;
  return is_harmless(name, plain_text_of(before), plain_text_of(after), own_);
}

bool Guard::allows(const Space& space, const Mutation& mutation) const {
  const Action action = mutation.action();
  const json::Document& document = space.document();
  const json::TokenId token = mutation.token;
  const auto name = [&] { return place_name(document, space.parents(), token); };
  const json::TokenId array = space.parents()[token];
  const bool is_first = token == array + 1 && document.kind(array) == json::Kind::array;
  if (action == Action::remove) {
    const json::TokenId next = document[token].next;
    return !is_first || next == document[array].next ||
           may_become_first_word(name(), document.text(token), document.text(next));
  }
  if (action != Action::replace && action != Action::append && action != Action::add) return true;
  const json::Kind kind = kind_of(mutation.value());
  const std::string_view before = action == Action::replace ? first_word_of(document, token) : "";
  if (kind == json::Kind::array && document.kind(token) == kind && action == Action::replace)
    return !is_command_name(name()) ||
           may_become_first_word(name(), before, first_word_of(parse_mutant(mutation.value()), json::root));
  // Mutagens make other containers only of nothing, and of what the document holds.
  if (kind != json::Kind::string && kind != json::Kind::number) return true;
  if (is_first && action == Action::replace && !may_become_first_word(name(), before, mutation.value())) return false;
  return allows(action == Action::add ? mutation.name : name(), before, mutation.value());
}

}  // namespace jostle::mutate

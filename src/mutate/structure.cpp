// Mutagens that add, remove, move or copy values.
#include <algorithm>

#include "base/letters.hpp"
#include "json/minify.hpp"
#include "json/string.hpp"
#include "mutate/makers.hpp"

namespace jostle::mutate::make {
namespace {

using json::TokenId;

constexpr std::size_t most_added_bytes = std::size_t{1} << 20;

/// Where the site's container takes a new entry: after its last child, or else after its opening bracket.
json::Offset end_of_entries(const Site& site, std::optional<TokenId> last) {
  return last ? (*site.document)[*last].end : site.span().begin + 1;
}

void open_last_entry(const Site& site, Mutation& out) {
  const auto last = site.last_child(site.token);
  const json::Offset at = end_of_entries(site, last);
  out.span = {at, at};
  if (last) out.text += ',';
}

bool finish_with_value(std::string_view value, Mutation& out) {
  out.value_offset = static_cast<std::uint32_t>(out.text.size());
  out.text += value;
  return true;
}

/// Adds a member with the mutation's name.
bool add_named(const Site& site, std::string_view value, Mutation& out) {
  out.object = site.token;
  open_last_entry(site, out);
  out.text.append(json::quote(out.name)) += ':';
  return finish_with_value(value, out);
}

/// Gives the site's member the mutation's name, unless that is taken.
bool take_name(const Site& site, Mutation& out) {
  out.object = site.parent();
  out.span = site.document->span(site.token - 1);
  out.text = json::quote(out.name);
  return !site.document->member(out.object, out.name);
}

std::string name_of(const Site& site) { return json::unescape(site.document->content(site.token - 1)); }

std::optional<TokenId> neighbour(const Site& site, TokenId value) {
  return site.choice == "previous" ? site.previous(value) : site.next(value);
}

bool copy(const Site& site, std::optional<TokenId> from, Mutation& out) {
  if (from) out.text = site.document->text(*from);
  return from.has_value();
}

bool nest(const Site& site, std::string_view opener, char closer, Mutation& out) {
  const std::uint32_t depth = out.size = site.choice_as_number();
  for (std::uint32_t level = 0; level < depth; ++level) out.text += opener;
  out.text.append(site.text()).append(depth, closer);
  return true;
}

}  // namespace

bool remove(const Site& site, Mutation& out) {
  if (site.token == json::root) return false;
  out.span = json::removal(*site.document, site.token, site.token);
  return true;
}

bool append_value(const Site& site, std::string_view value, Mutation& out) {
  open_last_entry(site, out);
  return finish_with_value(value, out);
}

bool append(const Site& site, Mutation& out) { return append_value(site, site.choice, out); }

bool duplicate(const Site& site, Mutation& out) {
  out.span.begin = out.span.end;
  out.text += ',';
  return finish_with_value(site.text(), out);
}

bool add_member(const Site& site, Mutation& out) {
  out.name += 'x';
  while (site.document->member(site.token, out.name)) out.name += 'x';
  return add_named(site, site.choice, out);
}

bool add_value(const Site& site, std::string_view name, std::string_view value, Mutation& out) {
  out.name = name;
  return !site.document->member(site.token, name) && add_named(site, value, out);
}

bool add_special_name(const Site& site, Mutation& out) { return add_value(site, site.choice, "{}", out); }

bool rename(const Site& site, Mutation& out) {
  if (!site.choice.empty()) out.name = name_of(site).append(site.choice);
  return take_name(site, out);
}

bool change_case(const Site& site, Mutation& out) {
  constexpr char case_bit = 'a' - 'A';
  out.name = name_of(site);
  for (char& byte : out.name) {
    if (!is_letter(byte)) continue;
    if (site.choice == "first") {
      byte ^= case_bit;
      break;
    }
    byte = static_cast<char>(site.choice == "lower" ? byte | case_bit : byte & ~case_bit);
  }
  return take_name(site, out);
}

bool reorder(const Site& site, Mutation& out) {
  const json::Document& document = *site.document;
  std::optional<TokenId> incoming = site.last_child(site.token);
  if (!incoming || !site.previous(*incoming)) return false;
  json::Offset gap = site.span().begin;
  for (TokenId outgoing = site.token + 2; incoming; outgoing = document[outgoing].next + 1) {
    out.text += document.text(json::Span{gap, document.entry(outgoing).begin});
    out.text += document.text(document.entry(*incoming));
    gap = document[outgoing].end;
    incoming = site.previous(*incoming);
  }
  out.text += document.text(json::Span{gap, site.span().end});
  return true;
}

bool copy_sibling(const Site& site, Mutation& out) { return copy(site, neighbour(site, site.token), out); }

bool copy_cousin(const Site& site, Mutation& out) {
  const auto other = neighbour(site, site.parent());
  return other && copy(site, site.document->member(*other, name_of(site)), out);
}

bool nest_in_arrays(const Site& site, Mutation& out) { return nest(site, "[", ']', out); }

bool nest_in_objects(const Site& site, Mutation& out) { return nest(site, R"({"x":)", '}', out); }

bool long_array(const Site& site, Mutation& out) {
  const auto last = site.last_child(site.token);
  const std::string element = last ? json::minified(site.document->text(*last)) : "0";
  const std::size_t copies = std::min<std::size_t>(site.choice_as_number(), most_added_bytes / element.size());
  const json::Offset at = end_of_entries(site, last);
  out.text = site.document->text(json::Span{site.span().begin, at});
  for (std::size_t made = 0; made < copies; ++made) out.text.append(last || made > 0 ? "," : "").append(element);
  out.text += site.document->text(json::Span{at, site.span().end});
  out.size = site.choice_as_number();
  return copies > 0;
}

}  // namespace jostle::mutate::make

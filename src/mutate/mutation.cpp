#include "mutate/mutation.hpp"

#include <algorithm>

#include "json/splicer.hpp"
#include "mutate/value.hpp"

namespace jostle::mutate {
namespace {

bool gives_name(const Mutation& mutation) {
  return mutation.action() == Action::add || mutation.action() == Action::rename;
}

/// An insertion brings its own comma, which is right only while its neighbour stays.
bool loses_comma_to(const Mutation& insertion, const Mutation& other) {
  const json::Offset at = insertion.span.begin;
  return insertion.span.size() == 0 && (other.span.size() == 0 || other.action() == Action::remove) &&
         other.span.begin <= at && at <= other.span.end;
}

json::Edit edit_of(const json::Document& document, const Mutation& mutation) {
  if (mutation.action() != Action::reorder) return json::Splice{mutation.span, mutation.text};
  std::vector<json::TokenId> values = document.children(mutation.token).to_vector();
  std::ranges::reverse(values);
  return json::Reorder{mutation.token, std::move(values)};
}

/// Null stands in for any value but a row of a table, and a whole number for any number. Nothing does for the root.
bool fits_place(const json::Document& document, const Mutation& mutation) {
  const bool is_appended = mutation.action() == Action::append;
  if (mutation.action() != Action::replace && !is_appended) return true;
  if (!is_appended && mutation.token == json::root) return false;
  const json::Kind kind = kind_of(mutation.value());
  if (kind == json::Kind::null)
    return is_appended || document.is_member(mutation.token) || document.kind(mutation.token) != json::Kind::array;
  if (is_appended && document.children(mutation.token).empty()) return false;
  const json::TokenId model = mutation.token + (is_appended ? 1 : 0);
  const auto has_point = [](std::string_view number) { return number.find('.') != std::string_view::npos; };
  return kind == document.kind(model) &&
         (kind != json::Kind::number || has_point(document.text(model)) || !has_point(mutation.value()));
}

}  // namespace

Validity Mutagen::validity() const {
  if (action != Action::corrupt) return Validity::valid;
  return set == "ambiguous" ? Validity::ambiguous : Validity::malformed;
}

json::Edits edits_of(const json::Document& document, std::span<const Mutation> mutations) {
  json::Edits edits;
  edits.reserve(mutations.size());
  for (const Mutation& mutation : mutations) edits.push_back(edit_of(document, mutation));
  return edits;
}

bool retypes(const json::Document& document, const Mutation& mutation) {
  return mutation.action() == Action::replace && kind_of(mutation.value()) != document.kind(mutation.token);
}

Rarity rarity_of(const json::Document& document, const Mutation& mutation) {
  const Mutagen& mutagen = *mutation.mutagen;
  if (mutagen.sizes) return mutagen.sizes->rarity_of(mutation.size);
  return fits_place(document, mutation) ? mutagen.rarity : std::max(mutagen.rarity, Rarity::unusual);
}

bool can_stack(const Mutation& left, const Mutation& right) {
  if (left.token == right.token) return false;
  if (left.span.begin < right.span.end && right.span.begin < left.span.end) return false;
  if (loses_comma_to(left, right) || loses_comma_to(right, left)) return false;
  if (gives_name(left) && gives_name(right) && left.name == right.name && left.object == right.object) return false;
  // One fault in the syntax could mend another.
  return left.mutagen->validity() != Validity::malformed || right.mutagen->validity() != Validity::malformed;
}

void render(std::string_view source, std::span<const Mutation> mutations, std::string& out, json::Offset intact) {
  const auto position = [](const Mutation& one) { return std::uint64_t{one.span.begin} << 32 | one.span.end; };
  for (const Mutation& mutation : mutations) intact = std::min(intact, mutation.span.begin);
  out.erase(intact);
  json::Splicer splicer(source, out, intact);
  // There are few, and picking the next each time takes no memory.
  for (std::uint64_t left = mutations.size(), from = 0; left > 0; --left) {
    // The difference wraps around for those that are done.
    const auto distance = [&](const Mutation& one) { return position(one) - from; };
    const Mutation& next = *std::ranges::min_element(mutations, {}, distance);
    splicer.splice(next.span, next.text);
    from = position(next) + 1;
  }
  splicer.copy_up_to(static_cast<json::Offset>(source.size()));
}

}  // namespace jostle::mutate

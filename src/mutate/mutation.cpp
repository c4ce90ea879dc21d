#include "mutate/mutation.hpp"

#include <algorithm>
#include <utility>

#include "json/splicer.hpp"
#include "mutate/value.hpp"

namespace jostle::mutate {
namespace {

bool gives_name(const Mutation& mutation) {
  return mutation.action() == Action::add || mutation.action() == Action::rename;
}

/// An insertion brings its own comma, which is right only while the neighbour that it leans on stays.
bool leans_on(const Mutation& insertion, const Mutation& other) {
  const json::Offset at = insertion.span.begin;
  return insertion.span.size() == 0 && (other.span.size() == 0 || other.action() == Action::remove) &&
         other.span.begin <= at && at <= other.span.end;
}

}  // namespace

Validity Mutagen::validity() const {
  if (action != Action::corrupt) return Validity::valid;
  return set == "ambiguous" ? Validity::ambiguous : Validity::malformed;
}

json::Edit edit_of(const json::Document& document, const Mutation& mutation) {
  if (mutation.action() != Action::reorder) return json::Splice{mutation.span, mutation.text};
  std::vector<json::TokenId> values = document.children(mutation.token).to_vector();
  std::ranges::reverse(values);
  return json::Reorder{mutation.token, std::move(values)};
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

bool can_stack(const Mutation& left, const Mutation& right) {
  if (left.token == right.token) return false;
  if (left.span.begin < right.span.end && right.span.begin < left.span.end) return false;
  if (leans_on(left, right) || leans_on(right, left)) return false;
  if (gives_name(left) && gives_name(right) && left.name == right.name && left.object == right.object) return false;
  // One fault in the syntax could mend another.
  return left.mutagen->validity() != Validity::malformed || right.mutagen->validity() != Validity::malformed;
}

void render(std::string_view source, std::span<const Mutation> mutations, std::string& out, json::Offset intact) {
  const auto position = [](const Mutation& mutation) { return std::pair(mutation.span.begin, mutation.span.end); };
  // There are few, and picking the next each time takes no memory.
  const auto first_after = [&](const Mutation* done) {
    const Mutation* first = nullptr;
    for (const Mutation& mutation : mutations) {
      if (done != nullptr && position(mutation) <= position(*done)) continue;
      if (first == nullptr || position(mutation) < position(*first)) first = &mutation;
    }
    return first;
  };
  const Mutation* next = first_after(nullptr);
  if (next != nullptr) intact = std::min(intact, next->span.begin);
  out.erase(intact);
  json::Splicer splicer(source, out, intact);
  for (; next != nullptr; next = first_after(next)) splicer.splice(next->span, next->text);
  splicer.copy_up_to(static_cast<json::Offset>(source.size()));
}

}  // namespace jostle::mutate

#include "spell/bulk.hpp"

#include <algorithm>

#include "spell/numbers.hpp"
#include "spell/site.hpp"

namespace jostle::spell {
namespace {

constexpr json::Offset least_bulk = 256;

/// The part of the splice's text that only makes it long.
json::Span bulk_in(const json::Document& document, const json::Edit& edit) {
  const auto* const splice = std::get_if<json::Splice>(&edit);
  if (splice == nullptr) return {};
  const Family family = site_of(document, edit).family;
  if (family == Family::number) return trailing_zeros_in(splice->text);
  return {0, family == Family::framing ? static_cast<json::Offset>(splice->text.size()) : 0};
}

}  // namespace

std::optional<json::Edits> with_less_bulk(const json::Document& document, json::Edits edits, double part) {
  // A point needs a digit after it.
  const auto kept_of = [part](json::Offset size) {
    return std::clamp(static_cast<json::Offset>(size * part), json::Offset{1}, size);
  };
  const bool is_padded = json::render(document, edits).bytes.size() >= document.source().size() + least_bulk;
  bool has_bulk = false;
  for (json::Edit& edit : edits) {
    if (auto* const align = std::get_if<json::Align>(&edit); align != nullptr && is_padded) {
      align->period = kept_of(align->period);
      has_bulk = true;
    } else if (const json::Span bulk = bulk_in(document, edit); bulk.size() >= least_bulk) {
      const json::Offset kept = kept_of(bulk.size());
      std::get<json::Splice>(edit).text.erase(bulk.begin + kept, bulk.size() - kept);
      has_bulk = true;
    }
  }
  return has_bulk ? std::optional(std::move(edits)) : std::nullopt;
}

}  // namespace jostle::spell

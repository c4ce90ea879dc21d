#include "probe/blamed_members.hpp"

#include "finding/same_cause.hpp"
#include "json/pointer.hpp"
#include "probe/explain.hpp"
#include "shrink/order.hpp"
#include "shrink/search.hpp"
#include "spell/site.hpp"

namespace jostle::probing {
namespace {

/// The outermost member before which the padding fails and after which it does not, as when a program looks for it in
/// the first few kilobytes. Nothing if it is the length of the input or of a line that matters.
std::optional<json::TokenId> late_member(const json::Document& document, const json::Splice& padding,
                                         const spell::Scope& scope, const shrink::EditsFail& fails) {
  if (document.kind(json::root) != json::Kind::object) return std::nullopt;
  std::vector<json::TokenId> members = document.children(json::root).to_vector();
  std::erase_if(members, [&](json::TokenId value) { return document.entry(value).begin < padding.span.begin; });
  const auto passes_after = [&](std::size_t count) {
    const json::Offset end = document[members[count - 1]].end;
    return !fails({json::Splice{{end, end}, padding.text}});
  };
  // More of it must fail too, or else a token only lay across a buffer's end.
  const json::Splice more{padding.span, std::string((2 * padding.text.size()) + 1, scope.one_line ? ' ' : '\n')};
  if (members.empty() || !passes_after(members.size()) || !fails({more})) return std::nullopt;
  return members[shrink::least_failing(0, members.size(), passes_after) - 1];
}

}  // namespace

void name_blamed_members(const json::Document& document, const json::Edit& edit, const spell::Scope& scope,
                         const shrink::EditsFail& fails, finding::Change& change) {
  if (const auto* reorder = std::get_if<json::Reorder>(&edit); reorder != nullptr && !shrink::swap_in(*reorder)) {
    if (const auto pair = shrink::inversion_behind(*reorder, fails)) change.remark = explain_inversion(document, *pair);
  }
  const auto* const padding = std::get_if<json::Splice>(&edit);
  if (padding == nullptr || spell::site_of(document, edit).family != spell::Family::framing) return;
  if (const auto member = late_member(document, *padding, scope, fails)) {
    change.pointer = json::pointer_to(document, *member);
    change.remark.insert(0, finding::remark_on_a_late_member);
  }
}

}  // namespace jostle::probing

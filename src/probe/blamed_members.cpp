#include "probe/blamed_members.hpp"

#include "json/pointer.hpp"
#include "probe/explain.hpp"
#include "shrink/order.hpp"
#include "shrink/search.hpp"
#include "spell/site.hpp"

namespace jostle::probing {
namespace {

using Form = finding::Misread::Form;

std::vector<std::string> names_in(const json::Document& document, const shrink::Inversion& pair) {
  return {std::string(document.content(pair.first - 1)), std::string(document.content(pair.second - 1))};
}

Form form_of(const json::Document& document, const json::Splice& splice, spell::Site site) {
  if (site.family == spell::Family::number) {
    const auto is_float = [](std::string_view text) { return text.find_first_of(".eE") != std::string_view::npos; };
    return !is_float(document.text(site.token)) && is_float(splice.text) ? Form::integer_as_float : Form::other;
  }
  const std::string_view before = document.text(splice.span);
  const bool is_plain = before.size() == 1 && std::string_view("<>&'+`=/\x7F").find(before) == std::string_view::npos;
  return site.family == spell::Family::string && is_plain ? Form::escaped_ascii : Form::other;
}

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

finding::Misread misread_in(const json::Document& document, const json::Edit& edit) {
  if (const auto* const reorder = std::get_if<json::Reorder>(&edit)) {
    const auto pair = shrink::swap_in(*reorder);
    return {.members = pair ? names_in(document, *pair) : std::vector<std::string>()};
  }
  const auto* const splice = std::get_if<json::Splice>(&edit);
  if (splice == nullptr) return {};
  const spell::Site site = spell::site_of(document, edit);
  return {.form = form_of(document, *splice, site),
          .is_in_name = site.family == spell::Family::string && document.kind(site.token) == json::Kind::key};
}

void name_blamed_members(const json::Document& document, const json::Edit& edit, const spell::Scope& scope,
                         const shrink::EditsFail& fails, finding::Finding& finding) {
  finding::Change& change = finding.changes.front();
  if (const auto* reorder = std::get_if<json::Reorder>(&edit); reorder != nullptr && !shrink::swap_in(*reorder)) {
    if (const auto pair = shrink::inversion_behind(*reorder, fails)) {
      change.remark = explain_inversion(document, *pair);
      finding.misread.members = names_in(document, *pair);
    }
  }
  const auto* const padding = std::get_if<json::Splice>(&edit);
  if (padding == nullptr || spell::site_of(document, edit).family != spell::Family::framing) return;
  if (const auto member = late_member(document, *padding, scope, fails)) {
    change.pointer = json::pointer_to(document, *member);
    change.remark.insert(0, "ends up too far from the start after ");
    finding.misread.form = Form::late_member;
  }
}

}  // namespace jostle::probing

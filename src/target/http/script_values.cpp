#include "target/http/script_values.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/format.hpp"
#include "base/percent.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "json/edit.hpp"
#include "json/parse.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"

namespace jostle::target {
namespace {

bool has_member_with(const json::Document& list, json::TokenId element, const std::string& text, bool only_as_id) {
  if (list.kind(element) != json::Kind::object) return false;
  return std::ranges::any_of(list.children(element).to_vector(), [&](json::TokenId value) {
    if (list[value].is_container() || text_of_scalar(list.text(value)) != text) return false;
    return !only_as_id || lower_case(list.content(value - 1)) == "id";
  });
}

/// A server may undo the encoding before it looks for the operation.
bool stays_in_its_segment(std::string_view text) {
  return !consists_of(text, ". ") && !text.empty() && text.find_first_of("/\\") == std::string_view::npos;
}

std::string url_with_target(std::string_view base, std::string_view target) {
  base = base.substr(0, base.find('#'));
  const std::size_t query = std::min(base.find('?'), base.size());
  std::string_view start = base.substr(0, query);
  while (start.ends_with('/')) start.remove_suffix(1);
  if (query == base.size()) return formatted("{}{}", start, target);
  return formatted("{}{}{}{}", start, target, target.find('?') == std::string_view::npos ? '?' : '&',
                   base.substr(query + 1));
}

}  // namespace

std::optional<std::string> scalar_in(const std::string& json, std::string_view pointer) {
  const std::optional<json::Document> document = json::try_parse(json).document;
  const auto id = document ? json::resolve(*document, json::parse_pointer(pointer)) : std::nullopt;
  if (!document || !id || (document->kind(*id) != json::Kind::string && document->kind(*id) != json::Kind::number))
    return std::nullopt;
  return std::string(document->text(*id));
}

std::optional<std::string> last_segment_of(std::string_view location) {
  const std::string_view path = trimmed(location.substr(0, location.find_first_of("?#")), "/");
  if (path.empty()) return std::nullopt;
  return json::quote(percent_decoded(path.substr(path.rfind('/') + 1)));
}

std::optional<std::string> with_only_elements_of(const std::string& list, std::string_view value) {
  const std::optional<json::Document> document = json::try_parse(list).document;
  if (!document) return std::nullopt;
  const std::string text = text_of_scalar(value);
  const bool could_be_any_number = consists_of(text, "0123456789") && text.size() < 8;
  json::Edits edits;
  bool has_own = false;
  for (json::TokenId id = json::root; id < document->size(); ++id) {
    if (document->kind(id) != json::Kind::array) continue;
    std::vector<std::string> own;
    for (const json::TokenId element : document->children(id)) {
      if (document->kind(element) != json::Kind::object ||
          has_member_with(*document, element, text, could_be_any_number))
        own.emplace_back(document->text(element));
    }
    has_own = has_own || std::ranges::any_of(own, [](const std::string& element) { return element.starts_with('{'); });
    edits.emplace_back(json::Splice{document->span(id), formatted("[{}]", joined(own, ","))});
    id = (*document)[id].next - 1;
  }
  return has_own ? std::optional(json::render(*document, edits).bytes) : std::nullopt;
}

std::optional<Address> address_of(const Endpoint& endpoint, const Step& step, std::span<const std::string> values) {
  std::string target = step.target;
  Address address{.method = step.method, .headers = step.headers, .has_body = step.body.has_value()};
  for (std::size_t index = 0; index < values.size(); ++index) {
    const std::string name = formatted("{{{}}}", index);
    const std::string text = text_of_scalar(values[index]);
    if (target.find(name) != std::string::npos && !stays_in_its_segment(text)) return std::nullopt;
    target = replaced(std::move(target), name, percent_encoded(text));
    for (std::string& header : address.headers) {
      if (header.find(name) != std::string::npos && visible(text) != text) return std::nullopt;
      header = replaced(std::move(header), name, text);
    }
  }
  address.url = url_with_target(endpoint.url, target);
  return address;
}

}  // namespace jostle::target

#include "schema/make/editor.hpp"

#include <set>
#include <utility>

#include "base/format.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "json/string.hpp"
#include "schema/make/ordered_writer.hpp"
#include "schema/make/random_writer.hpp"

namespace jostle::schema::make {
namespace {

std::string shortened(std::string_view value) { return excerpt(value, 0, 60); }

/// A fixture's container may be long, and laid out on many lines.
std::string described(const json::Document& document, json::TokenId value) {
  if (!document[value].is_container()) return shortened(document.text(value));
  return document.kind(value) == json::Kind::array ? "the array" : "the object";
}

}  // namespace

std::vector<const Child*> Editor::absent_members(Presence presence) const {
  if (!is(Form::object)) return {};
  std::set<std::string> present;
  for (const json::TokenId value : document.children(site.value))
    present.insert(json::unescape(document.content(value - 1)));
  std::vector<const Child*> absent;
  for (const Child& member : site.shape->children) {
    if (member.presence == presence && !present.contains(member.name)) absent.push_back(&member);
  }
  return absent;
}

void Editor::replace(std::string_view kind, std::string value) {
  if (value == text()) return;
  std::string change = formatted("replace {} by {}", described(document, site.value), shortened(value));
  out_.push_back({.splice = json::Splice{document.span(site.value), std::move(value)},
                  .place = site.value,
                  .kind = kind,
                  .change = std::move(change)});
}

void Editor::append(std::string_view kind, std::string_view entries, std::string change) {
  json::Offset at = document[site.value].begin + 1;
  for (const json::TokenId child : document.children(site.value)) at = document[child].end;
  const bool is_first = document.children(site.value).empty();
  out_.push_back({.splice = json::Splice{json::Span{at, at}, formatted("{}{}", is_first ? "" : ",", entries)},
                  .place = site.value,
                  .kind = kind,
                  .change = std::move(change)});
}

void Editor::add_member(std::string_view kind, std::string_view name, std::string_view value) {
  const std::string key = json::quote(name);
  append(kind, formatted("{}:{}", key, value), formatted("add the member {}: {}", shortened(key), shortened(value)));
  out_.back().member = name;
}

void Editor::remove(std::string_view kind, json::TokenId child) {
  FixtureEdit edit{.splice = json::Splice{json::removal(document, child, child)}, .place = site.value, .kind = kind};
  if (document.is_member(child)) {
    edit.member = json::unescape(document.content(child - 1));
    edit.change = formatted("remove the member {}", shortened(document.text(child - 1)));
  } else {
    edit.change = formatted("remove {} from the array", described(document, child));
  }
  out_.push_back(std::move(edit));
}

void Editor::resize(std::string_view kind, std::uint64_t length) {
  const std::vector<json::TokenId> elements = children();
  if (length == elements.size()) return;
  std::string change = formatted("give the array {}", counted(length, "element"));
  if (length < elements.size()) {
    out_.push_back({.splice = json::Splice{json::removal(document, elements[length], elements.back())},
                    .place = site.value,
                    .kind = kind,
                    .change = std::move(change)});
    return;
  }
  std::string more;
  RandomWriter writer(graph, Random(0), more);
  RandomWriter::Hashes earlier;
  for (const json::TokenId element : elements) earlier.insert(hash(document.text(element)));
  for (std::uint64_t position = elements.size(); position < length; ++position) {
    if (more.size() > max_boundary_bytes) return;
    const SlotId id = site.shape->run_at(position).slot;
    if (!more.empty()) more += ',';
    const std::size_t start = more.size();
    if (graph[id].shapes.empty()) {
      more += "null";
      continue;
    }
    more += plain_value(graph, id);
    if (site.shape->is_unique && !writer.make_distinct(id, start, unlimited, true, earlier)) return;
  }
  append(kind, more, std::move(change));
}

std::string spliced(std::string_view text, const json::Splice& splice) {
  return formatted("{}{}{}", text.substr(0, splice.span.begin), splice.text, text.substr(splice.span.end));
}

}  // namespace jostle::schema::make

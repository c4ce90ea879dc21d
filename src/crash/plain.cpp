#include "crash/plain.hpp"

#include <array>
#include <utility>

#include "crash/scan.hpp"
#include "json/parse.hpp"
#include "json/string.hpp"

namespace jostle::crash {
namespace {

constexpr auto entities = std::to_array<std::pair<std::string_view, char>>({{"&nbsp;", ' '},
                                                                            {"&quot;", '"'},
                                                                            {"&#34;", '"'},
                                                                            {"&#39;", '\''},
                                                                            {"&#x27;", '\''},
                                                                            {"&lt;", '<'},
                                                                            {"&gt;", '>'},
                                                                            {"&amp;", '&'}});

std::string without_markup(std::string_view page) {
  std::string text;
  while (!page.empty()) {
    const auto* const entity =
        std::ranges::find_if(entities, [&](const auto& known) { return page.starts_with(known.first); });
    if (page.starts_with('<')) {
      if (starts_with_any(page, {"<br", "<pre", "</pre", "</p>", "</h", "</title"})) text += '\n';
      page = after(page, ">");
    } else if (entity != entities.end()) {
      text += entity->second;
      page.remove_prefix(entity->first.size());
    } else {
      text += page[0];
      page.remove_prefix(1);
    }
  }
  return text;
}

}  // namespace

std::string without_colour(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("\x1b[")) {
      at = std::min(text.find_first_not_of("0123456789;", at + 2), text.size());
    } else if (text[at] != '\r') {
      plain += text[at];
    }
  }
  return plain;
}

std::string body_text(const std::string& body) {
  const auto document = json::try_parse(body).document;
  if (!document) return without_colour(trimmed(body).starts_with('<') ? without_markup(body) : body);
  std::string text;
  for (json::TokenId id = json::root; id < document->size(); ++id) {
    if (document->kind(id) != json::Kind::string) continue;
    text += json::unescape(document->content(id));
    if (!text.ends_with('\n')) text += '\n';
  }
  return without_colour(text);
}

}  // namespace jostle::crash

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

/// Symfony's console pads a message to a box, and cuts its lines anywhere at the terminal's width.
std::string without_boxes(std::string_view boxed) {
  constexpr std::size_t narrowest_terminal = 79;
  std::string text;
  std::size_t width = 0;
  for (const std::string_view line : lines_of(boxed)) {
    const bool is_edge = line.size() > 4 && trimmed(line).empty();
    if (is_edge || width == 0 || !line.starts_with("  ") || !line.ends_with("  ") || line.size() < 4) {
      width = is_edge && width == 0 ? line.size() : 0;
      if (!text.empty() && !text.ends_with('\n')) text += '\n';
      text.append(line).append("\n");
      continue;
    }
    const std::string_view content = line.substr(2, line.find_last_not_of(' ') - 1);
    if (text.ends_with('\n')) text += "  ";
    text += content;
    // A line that was cut after a blank looks one shorter.
    const std::size_t padding = line.size() - 2 - content.size();
    const bool is_cut = width >= narrowest_terminal && padding <= 3;
    const bool is_class = content.starts_with('[') && content.ends_with(']');
    if (!is_cut || padding == 3) text += is_cut || is_class ? ' ' : '\n';
  }
  return text;
}

}  // namespace

bool is_worth_parsing(std::string_view text) {
  constexpr std::size_t largest = 1 << 20;
  return text.size() <= largest && starts_with_any(trimmed(text), {"{", "[", "\""});
}

std::string shortened(std::string_view text) {
  if (text.size() <= longest_read_text) return std::string(text);
  const std::string_view start = text.substr(0, longest_read_text / 2);
  const std::string_view end = text.substr(text.size() - (longest_read_text / 2));
  // The two ends of one long line stay one line.
  const bool has_short_lines = holds(start.substr(start.size() - 1024), "\n");
  return has_short_lines ? std::string(before_last(start, "\n")).append("\n").append(after(end, "\n"))
                         : std::string(start).append("...").append(end);
}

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

std::string readable_text(std::string_view stream) {
  std::string text = shortened(stream);
  if (holds_any(text, {"\x1b", "\r"})) text = without_colour(text);
  if (trimmed(text).starts_with('<') && holds(text, "</")) return without_markup(text);
  return holds(text, ".php line ") ? without_boxes(text) : text;
}

std::string readable_body(std::string_view stream) {
  return is_worth_parsing(stream) ? readable_text(body_text(std::string(stream))) : readable_text(stream);
}

}  // namespace jostle::crash

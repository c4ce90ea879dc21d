#include "api_description/http_text.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/percent.hpp"
#include "base/words.hpp"
#include "schema/load/uri.hpp"

namespace jostle::api_description {

Url split_url(std::string_view text) {
  constexpr auto none = std::string_view::npos;
  Url url;
  text = schema::without_fragment(text);
  if (const std::size_t mark = text.find('?'); mark != none) {
    url.query = text.substr(mark + 1);
    text = text.substr(0, mark);
  }
  const std::size_t slashes = text.find("//");
  if (slashes != none && slashes == text.find('/') && (slashes == 0 || text[slashes - 1] == ':')) {
    url.scheme = lower_case(text.substr(0, std::max<std::size_t>(slashes, 1) - 1));
    text.remove_prefix(slashes + 2);
    std::string_view authority = text.substr(0, text.find('/'));
    text.remove_prefix(authority.size());
    if (const std::size_t at = authority.rfind('@'); at != none) {
      url.user_info = authority.substr(0, at);
      authority.remove_prefix(at + 1);
    }
    const std::string_view usual_port = url.scheme == "https" ? ":443" : ":80";
    if (authority.ends_with(usual_port)) authority.remove_suffix(usual_port.size());
    url.host = lower_case(authority);
  }
  url.path = text;
  return url;
}

std::string encoded_path(std::string_view path) { return percent_encoded(path, "/%:@!$&'()*+,;="); }

bool has_dot_segment(std::string_view path) {
  return std::ranges::any_of(split(percent_decoded(path), "/"),
                             [](const std::string& segment) { return segment == "." || segment == ".."; });
}

bool is_http_token(std::string_view text) { return !text.empty() && percent_encoded(text, "!#$%&'*+^`|") == text; }

std::string essence_of(std::string_view media_type) {
  return lower_case(trimmed(media_type.substr(0, media_type.find(';'))));
}

bool is_json_type(std::string_view media_type) {
  const std::string essence = essence_of(media_type);
  return essence == "application/json" || essence == "text/json" || essence.ends_with("+json");
}

bool is_one_line(std::string_view text) {
  return std::ranges::none_of(text, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; });
}

std::vector<std::string> names_in_template(std::string_view path) {
  std::vector<std::string> names;
  for (std::size_t open = path.find('{'); open != std::string_view::npos; open = path.find('{')) {
    const std::size_t close = path.find('}', open);
    if (close == std::string_view::npos) break;
    names.emplace_back(path.substr(open + 1, close - open - 1));
    path.remove_prefix(close + 1);
  }
  return names;
}

std::string filled_template(std::string_view text, const std::function<std::string(const std::string&)>& fill,
                            std::string (*encode)(std::string_view)) {
  const auto encoded = [&](std::string_view part) { return encode != nullptr ? encode(part) : std::string(part); };
  std::string out;
  for (const std::string& name : names_in_template(text)) {
    const std::size_t open = text.find('{');
    out.append(encoded(text.substr(0, open))).append(fill(name));
    text.remove_prefix(open + name.size() + 2);
  }
  return out + encoded(text);
}

}  // namespace jostle::api_description

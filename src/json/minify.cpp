#include "json/minify.hpp"

#include "json/parse.hpp"

namespace jostle::json {

std::string minified(std::string_view text) {
  std::string out;
  out.reserve(text.size());
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') quoted = !quoted;
    if (text[at] == '\\') out += text[at++];
    if (quoted || !is_space(text[at])) out += text[at];
  }
  return out;
}

Document minified(const Document& document) { return parse(minified(document.source()), "the minified document"); }

}  // namespace jostle::json

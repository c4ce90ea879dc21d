#include "learn/features.hpp"

#include <algorithm>
#include <string>

#include "base/hash.hpp"
#include "base/prefix.hpp"
#include "base/words.hpp"
#include "json/parse.hpp"
#include "json/value_hash.hpp"

namespace jostle::learn {
namespace {

constexpr std::size_t most_read_text = 8192;
constexpr std::size_t most_parsed_output = 1 << 16;

/// What a reply may only be repeating.
struct Echo {
  std::string_view changed;
  std::string_view kept;

  bool has(std::string_view text) const {
    return changed.find(text) != std::string_view::npos && kept.find(text) == std::string_view::npos;
  }
};

/// A word with a digit is an id, a time or a name of a temporary file.
void visit_words(std::string_view text, Echo echo, const auto& visit) {
  text = text.substr(0, most_read_text);
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t begin = at;
    while (at < text.size() && is_word_letter(text[at])) ++at;
    const std::string_view word = text.substr(begin, at - begin);
    const bool is_escape = begin > 0 && text[begin - 1] == '\\';
    if (word.size() > 1 && !is_escape && word.find_first_of("0123456789") == std::string_view::npos && !echo.has(word))
      visit(hash(word));
  }
}

/// An empty container and each boolean are kinds of their own.
std::uint64_t kind_of(const json::Document& output, json::TokenId id) {
  const bool is_special = output.text(id) == "true" || (output[id].is_container() && output.children(id).empty());
  return (2U * output[id].kind_bits) + (is_special ? 1 : 0);
}

void add_shape(const json::Document& output, Echo echo, std::vector<Feature>& features) {
  const std::vector<json::TokenId> parents = output.parents();
  std::vector<std::uint64_t> names(output.size());  // An element has that of its array.
  std::size_t read = 0;
  for (json::TokenId id = json::root; id < output.size();) {
    if (output.kind(id) == json::Kind::key) {
      id = echo.has(output.text(id)) ? output[id + 1].next : id + 1;
      continue;
    }
    names[id] = output.is_member(id) ? hash(output.text(id - 1)) : names[parents[id]];
    features.push_back(
        shape_feature(json::combined(json::combined(names[parents[id]], names[id]), kind_of(output, id))));
    const bool is_string = output.kind(id) == json::Kind::string;
    read += is_string ? output.span(id).size() : 0;
    if (is_string && read <= 2 * most_read_text)
      visit_words(output.content(id), echo, [&](std::uint64_t word) { features.push_back(word_feature(word)); });
    ++id;
  }
}

}  // namespace

std::vector<Feature> features_of(const Reply& reply, std::string_view changed, std::string_view kept) {
  const Echo echo{changed, kept};
  if (reply.response != Response::accepted) {
    auto all = static_cast<std::uint64_t>(reply.response);
    const auto add = [&](std::uint64_t word) { all = json::combined(all, word); };
    visit_words(reply.errors, echo, add);
    visit_words(reply.output, echo, add);
    return {word_feature(all)};
  }
  std::vector<Feature> features;
  const auto add = [&](std::uint64_t word) { features.push_back(word_feature(word)); };
  const bool may_parse = reply.output.size() <= most_parsed_output;
  if (const auto output = may_parse ? json::try_parse(std::string(reply.output)).document : std::nullopt) {
    add_shape(*output, echo, features);
  } else {
    visit_words(reply.output, echo, add);
  }
  visit_words(reply.errors, echo, add);
  std::ranges::sort(features);
  features.erase(std::ranges::unique(features).begin(), features.end());
  return features;
}

std::string_view changed_part(std::string_view text, std::string_view from) {
  constexpr std::size_t margin = 40;
  std::size_t begin = common_prefix(text, from);
  std::size_t end = text.size();
  for (std::size_t other = from.size(); end > begin && other > begin && text[end - 1] == from[other - 1]; --other)
    --end;
  // The whole of the changed string, and its name, but not the member before.
  const std::size_t first = begin - std::min(begin, margin);
  const std::size_t separator = text.substr(first, begin - first).find_last_of(",{");
  begin = separator == std::string_view::npos ? first : first + separator;
  end = std::min({text.find_first_of(",}]", end), end + margin, text.size()});
  return text.substr(begin, end - begin);
}

}  // namespace jostle::learn

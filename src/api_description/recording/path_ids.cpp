#include "api_description/recording/path_ids.hpp"

#include <algorithm>
#include <map>

#include "api_description/http_text.hpp"
#include "base/format.hpp"
#include "base/letters.hpp"
#include "base/percent.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "json/string.hpp"
#include "mutate/relations/names.hpp"

namespace jostle::api_description {
namespace {

constexpr std::size_t longest_id = 200;
constexpr std::size_t shortest_token_in_a_path = 32;

/// Paths have these in the same place as ids.
constexpr std::string_view fixed_words = "all batch bulk current export import me mine my search self";

/// `v2`, `v1beta1`, and a number or date where no collection comes before it.
bool is_version(std::string_view segment, std::string_view before) {
  if (segment.size() > 1 && segment.size() <= 12 && segment[0] == 'v' && is_digit(segment[1])) return true;
  const bool is_short_or_date = segment.size() <= 3 || segment.find_first_of(".-") != std::string_view::npos;
  return consists_of(segment, "0123456789.-") && is_short_or_date &&
         (before.empty() || among(before, "api rest v version"));
}

bool looks_like_an_id(std::string_view segment) {
  const auto digits = std::ranges::count_if(segment, is_digit);
  return consists_of(segment, "0123456789") || (digits >= 3 && !among(segment, "sha256 sha512 x509 ed25519")) ||
         (digits > 0 && segment.size() >= 12 && consists_of(segment, "0123456789abcdef")) ||
         looks_like_a_token(segment) || (segment.find('@') != std::string_view::npos && !segment.starts_with('@')) ||
         segment.find(' ') != std::string_view::npos;
}

/// `order_id` after `orders`.
std::string id_name_after(std::string_view collection) {
  std::string name = joined(mutate::words_of_name(collection), "_");
  if (name.ends_with("ies")) {
    name.resize(name.size() - 3);
    name += 'y';
  } else if (name.ends_with("sses") || name.ends_with("xes") || name.ends_with("ches") || name.ends_with("shes")) {
    name.resize(name.size() - 2);
  } else if (name.ends_with('s') && !name.ends_with("ss") && !name.ends_with("us")) {
    name.pop_back();
  }
  return name.empty() ? "id" : formatted("{}_id", name);
}

}  // namespace

void PathIds::learn(const json::Document& document, std::string_view path) {
  for (json::TokenId id = json::root; id < document.size(); ++id) {
    if (document.kind(id) != json::Kind::string || !document.is_member(id) || document.span(id).size() > longest_id)
      continue;
    const std::string last_word = mutate::words_of_name(document.content(id - 1)).back();
    const std::string value = json::unescape(document.content(id));
    // An id that is a plain word, as those of a menu are, may also be a fixed word of other paths.
    const bool is_id = among(last_word, "id uuid guid uid slug");
    if (is_id && !std::ranges::all_of(value, is_letter)) {
      ids_.insert(value);
    } else if (is_id || among(last_word, "name username login key code sku handle")) {
      labels_.emplace(trimmed(path, "/"), value);
    }
  }
}

void PathIds::learn_location(std::string_view path) {
  path = trimmed(path, "/");
  const std::size_t slash = path.rfind('/');
  if (slash != std::string_view::npos) labels_.emplace(path.substr(0, slash), percent_decoded(path.substr(slash + 1)));
}

void PathIds::learn_collections(std::string_view path) {
  for (std::size_t at = path.find("/{", 1); at != std::string_view::npos; at = path.find("/{", at + 1)) {
    if (path[at - 1] != '}') collections_.emplace(path.substr(0, at));
  }
}

PathTemplate PathIds::template_of(std::string_view path, Credentials& credentials) const {
  PathTemplate result;
  std::map<std::string, unsigned> uses;
  std::string above;
  std::string before;
  const std::vector<std::string> segments = split(path.substr(path.empty() ? 0 : 1), "/");
  const std::size_t depth = split(trimmed(path, "/"), "/").size();
  for (std::size_t index = 0; index < segments.size(); ++index) {
    const std::string& written = segments[index];
    // Java's servers put the session after a semicolon.
    const std::string segment = written.substr(0, written.find(';'));
    const std::string value = percent_decoded(segment);
    const bool is_secret =
        credentials.appear_in(value) ||
        (!has_seen(value) && looks_like_a_token(value) && value.size() >= shortest_token_in_a_path) ||
        (names_a_credential(before) && looks_like_an_id(value));
    const bool is_in_place_of_id =
        index + 1 < depth && collections_.contains(result.path) && !among(value, fixed_words);
    const bool is_known = !above.empty() && (is_in_place_of_id || has_seen(value) || labels_.contains({above, value}));
    if (!value.empty() && (is_secret || (!is_version(value, before) && (is_known || looks_like_an_id(value))))) {
      std::string name = id_name_after(before);
      if (const unsigned count = ++uses[name]; count > 1) name += std::to_string(count);
      result.path += formatted("/{{{}}}", name);
      result.values.push_back(Field{name, is_secret ? credentials.stand_in(value) : value});
      before.assign(1, '-');  // No word, and not the start.
    } else {
      result.path += formatted("/{}", encoded_path(segment));
      before = value;
    }
    above += formatted("{}{}", above.empty() ? "" : "/", segment);
  }
  return result;
}

}  // namespace jostle::api_description

#include "mutate/relations/partners.hpp"

#include <algorithm>

#include "base/letters.hpp"
#include "base/words.hpp"
#include "mutate/relations/names.hpp"

namespace jostle::mutate {
namespace {

using json::Kind;
using json::TokenId;

/// The pattern of a string that has a format, which a word or a sentence has not. Else empty.
std::string comparable_pattern(std::string_view content) {
  constexpr std::size_t longest = 128;
  if (content.size() > longest) return {};
  std::string pattern = character_pattern(content);
  const bool is_prose = pattern.find("a a") != std::string::npos;
  const bool has_format = pattern.find_first_of("9@:") != std::string::npos;
  return has_format && !is_prose && !may_name_file(pattern) ? pattern : std::string();
}

class PartnerFinder {
 public:
  PartnerFinder(const json::Document& document, const Outline& outline) : document_(&document), outline_(&outline) {
    for (const Outline::Field& field : outline.fields)
      keys_.push_back(field.scalars.empty() ? std::string() : counterpart_key(field.name));
  }

  std::map<TokenId, Partners> find() {
    for (TokenId id = json::root + 1; id < outline_->nodes.size(); ++id) {
      if (document_->kind(id) == Kind::number) add_number(id);
      if (document_->kind(id) == Kind::string) add_string(id);
    }
    return std::move(partners_);
  }

 private:
  void add_number(TokenId id) {
    const TokenId parent = outline_->at(id).parent;
    if (document_->is_member(id)) {
      find_counterpart(id, {});
    } else if (outline_->at(parent).size == 2 && id == parent + 2 && document_->kind(id - 1) == Kind::number) {
      join(id - 1, id);
    }
  }

  void add_string(TokenId id) {
    const std::string pattern = comparable_pattern(document_->content(id));
    if (pattern.empty()) return;
    if (document_->is_member(id)) find_counterpart(id, pattern);
    // One word with a digit, such as "a1", says too little unless the names agree.
    if (pattern.size() == 1) return;
    const auto [last, is_first] = last_of_pattern_.try_emplace(pattern, id);
    if (is_first) return;
    partners_[id].previous = last->second;
    partners_[last->second].next = id;
    last->second = id;
  }

  void find_counterpart(TokenId id, const std::string& pattern) {
    const Outline::Node node = outline_->at(id);
    if (keys_[node.field].empty()) return;
    const auto [first, is_first] = first_of_key_.try_emplace({node.parent, keys_[node.field] + pattern}, id);
    if (!is_first) join(first->second, id);
  }

  void join(TokenId first, TokenId second) {
    partners_[first].counterpart = second;
    partners_[second].counterpart = first;
  }

  const json::Document* document_;
  const Outline* outline_;
  std::vector<std::string> keys_;  ///< By field.
  std::map<std::string, TokenId> last_of_pattern_;
  std::map<std::pair<TokenId, std::string>, TokenId> first_of_key_;
  std::map<TokenId, Partners> partners_;
};

}  // namespace

std::map<TokenId, Partners> partners_of(const json::Document& document, const Outline& outline) {
  return PartnerFinder(document, outline).find();
}

std::string character_pattern(std::string_view content) {
  std::string pattern;
  for (const char byte : content) {
    const bool is_in_word = pattern.ends_with('a') || pattern.ends_with('9');
    if (byte == '_' || !is_word_letter(byte)) {
      pattern += byte;
      continue;
    }
    if (!is_in_word) pattern += 'a';
    if (is_digit(byte)) pattern.back() = '9';
  }
  return pattern;
}

bool may_name_file(std::string_view pattern) {
  if (pattern.starts_with("9/9/9")) return false;
  if (pattern.find_first_of("/\\") != std::string_view::npos) return true;
  return pattern.ends_with(".a") && pattern.find('@') == std::string_view::npos;
}

}  // namespace jostle::mutate

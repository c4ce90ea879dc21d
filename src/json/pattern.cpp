#include "json/pattern.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/words.hpp"
#include "jostle/error.hpp"
#include "json/string.hpp"

namespace jostle::json {

namespace {

bool is_wildcard(std::string_view step) { return step == "*" || step == "**"; }

}  // namespace

Pattern::Pattern(std::string_view text) : text_(text), steps_(parse_pointer(replaced(text_, "~2", "*"))) {
  for (const std::string& step : parse_pointer(replaced(text_, "~2", "~0"))) is_wild_.push_back(is_wildcard(step));
}

Pattern pattern_for(std::string_view option, std::string_view text) {
  try {
    return Pattern(text);
  } catch (const Error& error) {
    fail("{}: {}", option, error.what());
  }
}

void append_name(std::string& pattern, std::string_view name) {
  append_step(pattern, name);
  if (is_wildcard(name)) pattern.replace(pattern.size() - name.size(), name.size(), name == "*" ? "~2" : "~2~2");
}

void Pattern::reach(Progress& progress, std::size_t used) const {
  for (;; ++used) {
    if (progress.empty() || progress.back() < used) progress.push_back(used);
    if (used == steps_.size() || !is_wild_[used] || steps_[used] != "**") return;
  }
}

Pattern::Progress Pattern::advance(const Progress& progress, std::string_view step) const {
  Progress next;
  for (const std::size_t used : progress) {
    if (used == steps_.size()) continue;
    if (is_wild_[used] && steps_[used] == "**") {
      reach(next, used);
    } else if (is_wild_[used] || steps_[used] == step) {
      reach(next, used + 1);
    }
  }
  return next;
}

bool Pattern::matches(const Pointer& pointer) const {
  Progress progress;
  reach(progress, 0);
  for (const std::string& step : pointer) progress = advance(progress, step);
  return is_complete(progress);
}

std::vector<TokenId> Pattern::find_all(const Document& document) const {
  struct Level {
    Progress progress;
    TokenId end;
    std::size_t index = 0;
  };
  std::vector<TokenId> found;
  std::vector<Level> levels;
  for (TokenId id = root; id < document.size();) {
    while (!levels.empty() && levels.back().end <= id) levels.pop_back();
    Progress progress;
    if (levels.empty()) {
      reach(progress, 0);
    } else if (document.kind(id) == Kind::key) {
      progress = advance(levels.back().progress, unescape(document.content(id++)));
    } else {
      progress = advance(levels.back().progress, std::to_string(levels.back().index++));
    }
    if (is_complete(progress)) found.push_back(id);
    const bool descend = document[id].is_container() && !progress.empty();
    if (descend) levels.push_back({std::move(progress), document[id].next});
    id = descend ? id + 1 : document[id].next;
  }
  return found;
}

std::string shape_of(const Document& document, const std::vector<TokenId>& parents, TokenId id) {
  std::vector<TokenId> path;
  for (TokenId at = document.kind(id) == Kind::key ? id + 1 : id; at != root; at = parents[at]) path.push_back(at);
  std::ranges::reverse(path);
  std::string shape;
  for (const TokenId at : path) {
    if (document.is_member(at)) {
      append_name(shape, unescape(document.content(at - 1)));
    } else {
      shape += "/*";
    }
  }
  return shape;
}

}  // namespace jostle::json

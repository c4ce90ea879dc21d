#include "learn/code_map.hpp"

#include <algorithm>
#include <iterator>

#include "learn/words/safe.hpp"

namespace jostle::learn {
namespace {

bool is_safe_constant(std::string_view text) {
  if (!text.starts_with('"')) return lexicon::is_short_number(text);
  return text.size() > 2 && lexicon::is_word(text.substr(1, text.size() - 2));
}

}  // namespace

void CodeMap::add(const Coverage& coverage) {
  for (const CodeSite& site : coverage.sites) {
    std::unordered_set<std::uint32_t>& known = lines_by_file_[site.file];
    for (const std::uint32_t line : site.lines) lines_ += known.insert(line).second ? 1 : 0;
    if (site.constants.empty() || reached_.contains(site.edge)) continue;
    Constants& constants = constants_[site.edge] = {sites_++};
    std::ranges::copy_if(site.constants, std::back_inserter(constants.texts), is_safe_constant);
  }
  reached_.insert(coverage.edges.begin(), coverage.edges.end());
}

CodeMap::News CodeMap::credit(const Coverage& coverage) {
  News news;
  std::vector<Constants> sites;
  for (const Edge edge : coverage.edges) {
    if (!credited_.insert(edge).second) continue;
    news.has_edges = true;
    if (auto site = constants_.extract(edge)) sites.push_back(std::move(site.mapped()));
  }
  std::ranges::sort(sites, {}, &Constants::order);
  for (Constants& site : sites) std::ranges::move(site.texts, std::back_inserter(news.constants));
  return news;
}

bool CodeMap::has_new_edge_for_group(const Coverage& coverage, std::uint32_t members) {
  const std::size_t known = leads_.size();
  for (const Edge edge : coverage.edges) {
    if (!credited_.contains(edge)) leads_.emplace(edge, members);
  }
  return leads_.size() > known;
}

}  // namespace jostle::learn

#include "target/function/trace.hpp"

#include <algorithm>
#include <utility>

#include "target/operand.hpp"

namespace jostle::target {

void Trace::add_operand(std::string_view bytes) {
  if (sites_.empty() || sites_.back().edge != edges_.back()) sites_.push_back({.edge = edges_.back()});
  for (std::string& constant : constants_in(bytes)) sites_.back().constants.push_back(std::move(constant));
}

std::shared_ptr<const Coverage> Trace::finish(Watch watch) {
  bool has_news = false;
  for (const Edge edge : edges_) {
    has_news = has_news || marks_[edge] == taken;
    marks_[edge] = watch == Watch::news ? seen : marks_[edge] & seen;
  }
  std::shared_ptr<const Coverage> coverage;
  if (has_news || watch == Watch::all) coverage = std::make_shared<const Coverage>(Coverage{edges_, std::move(sites_)});
  edges_.clear();
  sites_.clear();
  return coverage;
}

void Trace::forget() { std::ranges::fill(marks_, 0); }

}  // namespace jostle::target

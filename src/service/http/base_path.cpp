#include "service/http/base_path.hpp"

#include "target/header.hpp"
#include "target/programs.hpp"

namespace jostle::service {

BasePath::BasePath(const std::string& url) : own_(target::url_path({.url = target::expanded_url(url)})) {
  while (own_.ends_with('/')) own_.pop_back();
}

std::string BasePath::target_for(const api_description::Operation& operation, const std::string& target) const {
  if (own_.empty()) return adds_base_ ? operation.base_path + target : target;
  const bool repeats_own = operation.base_path.empty() && target.starts_with(own_ + '/');
  return repeats_own ? target.substr(own_.size()) : target;
}

void BasePath::settle(const api_description::Operation& operation, const std::function<bool()>& exists) {
  if (is_settled_ || !own_.empty() || operation.base_path.empty()) return;
  is_settled_ = exists();
  if (is_settled_) return;
  adds_base_ = false;
  is_settled_ = exists();
  adds_base_ = !is_settled_;
}

}  // namespace jostle::service

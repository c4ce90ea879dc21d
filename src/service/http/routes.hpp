#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "service/http/discovery.hpp"
#include "service/operation.hpp"

namespace jostle::service {

/// Makes what the engine needs to test an operation of what was discovered about it.
class Routes {
 public:
  /// All must outlive it.
  Routes(const Catalogue& catalogue, Sender& sender, const engine::Settings& settings)
      : catalogue_(&catalogue), sender_(&sender), settings_(&settings) {}

  PlainRequest plain_request(const FailedRequest& request);

  /// For one that has worked: tries the operations that `may_follow` after it, and finds out what varies in the
  /// replies. Throws CutOff.
  void complete(const Recipe& recipe, const std::function<bool(std::size_t)>& may_follow, Operation& operation);

  /// What was left out.
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  void try_after_deletions(const Recipe& recipe, const std::function<bool(std::size_t)>& may_follow,
                           Operation& operation);
  PlainRequest request_without_body(Recipe recipe);
  Route route_for(std::size_t operation, target::Script script);
  void add_reply_schemas(std::size_t operation, const std::string& name, schema::Choice& schemas);

  const Catalogue* catalogue_;
  Sender* sender_;
  const engine::Settings* settings_;
  std::vector<std::string> notes_;
};

}  // namespace jostle::service

#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "engine/unique/unique_members.hpp"
#include "service/http/recipe.hpp"

namespace jostle::service {

using SendBody = engine::UniqueMembers::Send;

/// Finds out what one operation does with a request that it has had before, and which members need fresh values then.
class Duplicates {
 public:
  /// The shape must outlive it.
  explicit Duplicates(const PathShape& shape) : shape_(&shape) {}

  /// With fresh values for the members that are known, and for those that the reply shows to need them.
  target::Reply send(std::string_view body, const SendBody& send);

  /// Sends an accepted body again. Returns the refusal if no fresh values get it accepted then.
  std::optional<target::Reply> repeat(std::string_view body, const target::Reply& first, const SendBody& send);

  /// Gives the recipe its fills for those members.
  void add_to(Recipe& recipe) const;

  /// Whether the id in this accepted reply is that of something new.
  bool makes_own(const target::Reply& reply) const;

  /// The reply, if a duplicate has crashed the server since the last call.
  std::optional<target::Reply> take_crash();

 private:
  bool find_members(std::string_view body, const target::Reply& reply, const SendBody& send);
  target::Reply as_refusal(target::Reply reply);

  const PathShape* shape_;
  engine::UniqueMembers members_;
  std::set<std::string> ids_;  ///< That replies have had.
  // Counted apart, since a resource in the wrong state gets a 409 too.
  unsigned searches_before_success_ = 0;
  unsigned searches_after_success_ = 0;
  bool crashes_ = false;        ///< A duplicate gets a 5xx,
  bool overwrites_ = false;     ///< or the id of the first.
  bool has_steady_id_ = false;  ///< Whatever the values.
  std::optional<target::Reply> crash_;
};

}  // namespace jostle::service

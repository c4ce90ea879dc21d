#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "fuzz/scope.hpp"
#include "mutate/places.hpp"

namespace jostle::fuzzing {

/// The booleans, numbers and strings that a pattern of --keeps is about: those that it matches, and those inside its
/// matches.
std::vector<json::TokenId> scalars_under(const json::Document& document, const json::Pattern& pattern);

/// Which mutations of one document the user's promises are about.
class Promises {
 public:
  /// The document and the scope must outlive this.
  Promises(const json::Document& document, const Scope& scope);

  /// The values that --at and --except leave.
  const mutate::Places& allowed() const { return allowed_; }
  /// Of those that a promise names, the first of each shape.
  const mutate::Places& places() const { return places_; }

  /// The first promise that asks for this mutation to be refused, or null.
  const Promise* refusing(const mutate::Mutation& mutation) const;
  /// Whether --ignores-unknown asks for the result to stay.
  bool ignores(const mutate::Mutation& mutation) const;

  /// Whether --keeps asks for the new value to come back.
  bool keeps(const mutate::Mutation& mutation) const;

  /// The promises are numbered: those of --must-reject, those of --keeps, and --ignores-unknown.
  std::size_t count() const { return matches_.size() + kept_.size() + (scope_->ignores_unknown ? 1 : 0); }
  std::optional<std::size_t> first_about(const mutate::Mutation& mutation) const;

  /// Takes out the options, as typed, whose promise some mutation tests.
  void cross_off(std::set<std::string>& untested) const;

 private:
  bool is_refused_by(std::size_t promise, const mutate::Mutation& mutation) const;
  bool is_kept_by(std::size_t pattern, const mutate::Mutation& mutation) const;

  const json::Document* document_;
  const Scope* scope_;
  mutate::Places allowed_;
  mutate::Places places_;
  std::vector<std::vector<json::TokenId>> matches_;  ///< For each promise, the values that it names.
  std::vector<std::vector<json::TokenId>> kept_;     ///< The same for each --keeps.
};

}  // namespace jostle::fuzzing

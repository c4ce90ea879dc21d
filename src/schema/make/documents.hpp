#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "schema/make/broken_rule.hpp"
#include "schema/schema.hpp"

namespace jostle::schema {

struct DocumentOptions {
  Conformity conformity = Conformity::valid;
  std::uint64_t seed = 0;
  std::optional<std::uint64_t> size;  ///< In bytes, exactly.
  std::uint64_t count = unlimited;    ///< How many will be asked for. Later ones are not prepared.
};

struct MadeDocument {
  std::string text;                  ///< On one line, with no line feed.
  std::optional<BrokenRule> broken;  ///< Unless it is valid.
};

/// An endless series of documents, each confirmed by the validator. The valid ones start with the smallest, and go on
/// to every member, branch, listed value and boundary. The others start with one for each rule. The rest are random,
/// as all are that have a size. It refers to the schema, and threads may share it.
class Documents {
 public:
  /// Throws Error, with the place in the schema, if no such document can be made.
  explicit Documents(const Schema& schema, const DocumentOptions& options = {});

  /// How many come before the random ones. These do not depend on the seed.
  std::uint64_t systematic() const;

  /// Depends only on the schema, the options and the number.
  MadeDocument at(std::uint64_t number) const;

 private:
  struct Plan;
  std::shared_ptr<const Plan> plan_;
};

}  // namespace jostle::schema

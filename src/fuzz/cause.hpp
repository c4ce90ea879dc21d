#pragma once

#include <string_view>

#include "engine/case.hpp"
#include "mutate/mutation.hpp"

// Which failures of `fuzz` are one finding. Ids hash these keys, so none may ever change.
namespace jostle::fuzzing {

/// What a case is, for the outcomes whose replies do not tell their causes apart.
struct InputKind {
  std::string_view narrow;  ///< Such as its mutagen. The first release knew no other.
  std::string_view wide;    ///< What it has in common with others that one piece of code treats alike. May be empty.
};

/// For a single mutation that no promise is about.
InputKind kind_of_mutation(const json::Document& document, const mutate::Mutation& mutation, oracle::Outcome outcome);

/// A cause that has only its keys.
engine::Cause keyed_cause(const oracle::Verdict& verdict, oracle::Expectation expected, InputKind kind);

}  // namespace jostle::fuzzing

#pragma once

#include <string>

#include "check/fuzz/cases.hpp"
#include "check/names.hpp"

// What a failing case is called, and which others it is grouped with.
namespace jostle::check {

/// The mutagen's name, or several with `+` between them, or `generated` or `byte-mutant`.
std::string family_of(const Case& failing);

/// What tells one finding from the next. A crash has its signature, and anything else the kind of case.
std::string cause_of(const Case& failing, const Verdict& verdict);

/// A missing member says more about a fault than 600 levels of nesting that reach the same one.
unsigned oddity_of(const Case& failing);

Change describe_mutation(const json::Document& document, const mutate::Mutation& mutation);

}  // namespace jostle::check

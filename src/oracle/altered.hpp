#pragma once

#include <optional>

#include "oracle/reader.hpp"
#include "oracle/verdict.hpp"

// What the `altered` oracle needs before and after a case. Nothing here runs a program.
namespace jostle::oracle {

/// Sets the baseline's echoes from its input and replies. Near-linear in both.
void learn_echoes(Baseline& baseline, const Reader& reader);

/// Whether the reply repeats this token of the baseline's input.
bool is_repeated(const Baseline& baseline, json::TokenId id);

/// A case that tells this hint from a coincidence, a limit, a default or a sanitiser. Nothing if the hint
/// is proof enough, or the user has promised that the value is kept.
std::optional<Trial> control_for(const Baseline& baseline, const Trial& altered, const Verdict& hint);

/// Whether the reply to the control bears the hint out.
bool shows_echo(const Baseline& baseline, const Trial& control, const Verdict& hint, const target::Reply& reply);

}  // namespace jostle::oracle

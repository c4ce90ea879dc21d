#pragma once

#include "finding/ledger.hpp"
#include "oracle/judge.hpp"

namespace jostle::check {

using compare::Comparison;
using compare::Result;
using compare::Rules;
using crash::CrashRules;
using finding::Change;
using finding::Finding;
using finding::FixtureResult;
using finding::Ledger;
using finding::Place;
using finding::Report;
using finding::Shard;
using finding::Tally;
using oracle::Baseline;
using oracle::Expectation;
using oracle::Outcome;
using oracle::Reader;
using oracle::Verdict;

}  // namespace jostle::check

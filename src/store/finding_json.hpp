#pragma once

#include "finding/finding.hpp"
#include "json/writer.hpp"
#include "store/fields.hpp"

// A finding as reports and saved findings hold it. Its inputs and replies are abridged.
namespace jostle::store {

void write_finding(json::Writer& out, const finding::Finding& whole);
finding::Finding read_finding(const Field& in);

/// The members of a change, in an object that may have others.
void write_change(json::Writer& out, const finding::Change& change);
finding::Change read_change(const Field& in);

/// What an entry of jostle.accepted.json and a stale one in a report have in common.
finding::Acceptance read_acceptance(const Field& in);

}  // namespace jostle::store

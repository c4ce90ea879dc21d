#pragma once

#include "oracle/oracle.hpp"

// What the operations of a service answer after a case, and to the case itself. Each oracle here is a part of the one
// for an outcome.
namespace jostle::oracle {

/// The later reply that reads back what was written, or null.
const target::Reply* read_back_in(const target::Reply& reply);

Oracle changed_in_read_back, reply_against_description;

}  // namespace jostle::oracle

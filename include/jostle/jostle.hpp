#pragma once

// The whole library, but for <jostle/libfuzzer.hpp>.
//
//     EXPECT_TRUE(jostle::probe(order_json, price_order).passed());
//
// Later versions keep all that these headers declare, except what is private or in jostle::detail. They may add fields
// to a struct, each with a default, so name the fields that you set: `{.count = 10, .seed = 1}`.
#include "jostle/error.hpp"
#include "jostle/fuzz.hpp"
#include "jostle/generate.hpp"
#include "jostle/mutate.hpp"
#include "jostle/probe.hpp"
#include "jostle/schema.hpp"

#pragma once

#include <gtest/gtest.h>

#include <iostream>
#include <jostle/jostle.hpp>
#include <string>
#include <string_view>

#include "json/parse.hpp"

// It is part of -Wextra. Our own build turns it off, but a reader who leaves an option out must not get it.
#pragma GCC diagnostic error "-Wmissing-field-initializers"

// Stand-ins for the reader's own code, which the manual's examples may use without defining it.

inline const std::string order_json = R"({"id": 7, "items": [{"name": "tea", "price": 21.0, "count": 3}]})";

/// A function whose result does not depend on how its input is spelled.
inline std::string price_order(std::string_view json) {
  const auto order = jostle::json::parse(std::string(json), "the order");
  const auto items = order.member(jostle::json::root, "items").value();
  return std::to_string(21 * order.children(items).to_vector().size());
}

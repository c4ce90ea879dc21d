#pragma once

#include <string>
#include <vector>

#include "api_description/read.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "jostle/error.hpp"

namespace jostle::api_description {

inline Description described(const std::string& text) { return parse_description(text, "api"); }

inline std::string refusal_of(const std::string& text) {
  try {
    described(text);
  } catch (const Error& error) {
    return error.what();
  }
  return "no refusal";
}

inline std::vector<std::string> names_of(const Description& description) {
  std::vector<std::string> names;
  names.reserve(description.operations.size());
  for (const Operation& operation : description.operations) names.push_back(operation.name());
  return names;
}

/// Every text that a recording's description holds.
inline std::string all_text_of(const Description& description) {
  std::string text = joined(description.notes, "\n");
  for (const Operation& operation : description.operations) {
    text += formatted("\n{}", operation.name());
    for (const Parameter& each : operation.parameters)
      text += formatted(" {}={}", each.name, joined(each.examples, ","));
    if (operation.body) text += formatted(" {} {}", operation.body->media_type, joined(operation.body->examples, ","));
  }
  for (const Exchange& exchange : description.exchanges) {
    for (const Argument& argument : exchange.arguments) text += argument.value;
    text += formatted("\n{} {}", exchange.body, exchange.reply);
  }
  return text;
}

}  // namespace jostle::api_description

#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "compare/comparison.hpp"
#include "compare/echo/escapes.hpp"

namespace jostle::compare {

/// An output as one text to search. Its fields are the names and scalars of JSON, unescaped, or else its lines.
class Fields {
 public:
  explicit Fields(const Result& result);
  Fields(const Fields& spelled, Escapes escapes);

  std::string_view text() const { return text_; }
  std::size_t size() const { return ends_.size(); }
  std::string_view operator[](std::size_t index) const;

  /// The field in which a part of text() begins. Logarithmic.
  std::size_t index_of(std::string_view part) const;

 private:
  void add(std::string_view field);

  std::string text_;
  std::vector<std::size_t> ends_;
  char separator_;
};

/// The token of a document that is the field with this index. Linear.
json::TokenId token_of_field(const json::Document& document, std::size_t index);

/// An output as it is, and then with each kind of escapes undone, since nothing says which kind it has.
/// All have the same number of fields, and those that come out alike are one object.
using Readings = std::vector<std::shared_ptr<const Fields>>;
Readings readings_of(const Result& result);

/// A string, number or boolean of the input.
struct Scalar {
  json::Kind kind;
  std::string text;  ///< A string is unescaped.
};
Scalar scalar_at(const json::Document& document, json::TokenId id);

/// The parts of the text that have the scalar's value, and are not part of a longer word or number.
std::vector<std::string_view> occurrences(const Scalar& scalar, std::string_view text);

/// For each token, whether it is a scalar that occurs in one of the readings. Near-linear in both.
std::vector<bool> find_repeated(const json::Document& input, const Readings& output);

}  // namespace jostle::compare

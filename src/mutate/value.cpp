#include "mutate/value.hpp"

#include "json/number.hpp"
#include "json/parse.hpp"
#include "json/string.hpp"

namespace jostle::mutate {
namespace {

using json::Kind;

bool same_scalar(Kind kind, std::string_view left, std::string_view right) {
  if (kind == Kind::number) return json::same_number(left, right);
  if (kind != Kind::string) return left == right;
  return json::compare_strings(left.substr(1, left.size() - 2), right.substr(1, right.size() - 2)) == 0;
}

json::TokenId token_count(json::Value value) { return (*value.document)[value.id].next - value.id; }

}  // namespace

json::Document parse_mutant(std::string_view text, std::string_view name) {
  return json::parse(std::string(text), name, {.max_depth = any_depth});
}

bool same_value(json::Value left, json::Value right) {
  const json::Token& token = (*left.document)[left.id];
  if (token.kind() != right.document->kind(right.id) || token_count(left) != token_count(right)) return false;
  if (token.is_container()) return !json::first_difference(left, right);
  return same_scalar(token.kind(), left.document->text(left.id), right.document->text(right.id));
}

bool same_value(json::Value left, std::string_view right) {
  const json::Token& token = (*left.document)[left.id];
  if (token.kind() != kind_of(right)) return false;
  if (!token.is_container()) return same_scalar(token.kind(), left.document->text(left.id), right);
  if (right.size() == 2) return token_count(left) == 1;
  const json::Document parsed = parse_mutant(right);
  return same_value(left, json::Value{&parsed});
}

}  // namespace jostle::mutate

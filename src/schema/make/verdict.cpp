#include "schema/make/verdict.hpp"

#include <utility>

#include "json/parse.hpp"
#include "json/pointer.hpp"
#include "schema/formats.hpp"
#include "schema/validate.hpp"

namespace jostle::schema::make {

std::optional<Verdict> verdict_on(const Schema& schema, std::string text, bool checks_formats) {
  const json::Parsed parsed = json::try_parse(std::move(text));
  if (!parsed.document) return std::nullopt;
  const json::Value value{&*parsed.document};
  checks_formats = checks_formats && schema.has_formats;
  Validation result = validate(schema, schema.root, value, {.also_as_doubles = true});
  if (result.validity == Validity::unclear || result.violations.size() > 1) return std::nullopt;
  Conformity conformity = Conformity::invalid;
  if (result.validity == Validity::invalid) {
    // Under `not` or `oneOf`, a wrong format can make a document valid.
    if (checks_formats && validity(schema, schema.root, value, {.check_format = check_format}) == Validity::valid)
      return std::nullopt;
  } else {
    if (checks_formats) result = validate(schema, schema.root, value, {.check_format = check_format});
    if (result.validity == Validity::valid) return Verdict{};
    conformity = Conformity::wrong_format;
  }
  if (result.violations.size() != 1) return std::nullopt;
  const Violation& broken = result.violations.front();
  return Verdict{conformity, BrokenRule{broken.node, broken.keyword, json::pointer_to(*parsed.document, broken.value)},
                 broken.missing};
}

}  // namespace jostle::schema::make

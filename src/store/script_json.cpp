#include "store/script_json.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "base/format.hpp"
#include "base/text.hpp"

namespace jostle::store {
namespace {

constexpr auto from_names = std::to_array<std::string_view>({"reply", "request", "location", "etag", "fill", "fresh"});
constexpr auto fresh_form_names = std::to_array<std::string_view>({"same_length", "longer", "last_digits"});
constexpr auto read_back_names = std::to_array<std::string_view>({"", "values", "whole"});

template <typename Enum>
Enum enum_named(const Field& in, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, in.text());
  if (found == names.end()) fail("'{}' is unknown to this version of jostle", visible(in.text()));
  return static_cast<Enum>(found - names.begin());
}

void write_step(json::Writer& out, const target::Step& step) {
  out.begin_object().member("operation", step.operation).member("method", step.method).member("target", step.target);
  out.member("headers", step.headers).member("body", step.body).key("fills").begin_array();
  for (const target::Fill& fill : step.fills) {
    out.begin_object().member("from", from_names.at(static_cast<std::size_t>(fill.from))).member("step", fill.step);
    out.member("pointer", fill.pointer).member("stand_in", fill.stand_in).member("member", fill.member);
    out.member("form", name_of(fill.form)).end();
  }
  out.end().member("read_back",
                   unless_empty(std::string(read_back_names.at(static_cast<std::size_t>(step.read_back)))));
  out.member("is_shared", step.is_shared).member("key", step.key).end();
}

target::Step read_step(const Field& in) {
  target::Step step{.operation = in["operation"].text(),
                    .method = in["method"].text(),
                    .target = in["target"].text(),
                    .headers = in["headers"].texts(),
                    .body = in["body"].optional_text(),
                    .read_back = enum_named<target::ReadBack>(in["read_back"], read_back_names),
                    .is_shared = in["is_shared"].flag()};
  if (in["key"].is_present()) step.key = static_cast<std::size_t>(in["key"].count());
  for (const Field& fill : in["fills"].items()) {
    step.fills.push_back({enum_named<target::Fill::From>(fill["from"], from_names),
                          static_cast<std::size_t>(fill["step"].count()), fill["pointer"].text(),
                          fill["stand_in"].text(), fill["member"].text(), read_fresh_form(fill["form"])});
  }
  return step;
}

}  // namespace

std::string_view name_of(json::FreshForm form) { return fresh_form_names.at(static_cast<std::size_t>(form)); }

json::FreshForm read_fresh_form(const Field& in) { return enum_named<json::FreshForm>(in, fresh_form_names); }

void write_script(json::Writer& out, const target::Script& script) {
  out.begin_object().member("tested", script.tested).member("status", script.status).key("steps").begin_array();
  for (const target::Step& step : script.steps) write_step(out, step);
  out.end().key("id_places").begin_array();
  for (const target::IdPlace& place : script.id_places) {
    out.begin_object().member("pattern", place.pattern).member("is_subject", place.is_subject);
    out.member("is_required", place.is_required).end();
  }
  out.end().end();
}

target::Script read_script(const Field& in) {
  target::Script script{.tested = static_cast<std::size_t>(in["tested"].count()),
                        .status = static_cast<int>(in["status"].count())};
  for (const Field& step : in["steps"].items()) script.steps.push_back(read_step(step));
  for (const Field& place : in["id_places"].items())
    script.id_places.push_back({place["pattern"].text(), place["is_subject"].flag(), place["is_required"].flag()});
  target::check_script(script);
  return script;
}

}  // namespace jostle::store

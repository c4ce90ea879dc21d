#include "service/http/draft.hpp"

#include <algorithm>

#include "api_description/parameters.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "json/string.hpp"
#include "service/http/drafting.hpp"
#include "service/http/offers.hpp"
#include "service/http/parameters.hpp"
#include "service/http/stand_ins.hpp"
#include "service/inputs/ordinary.hpp"
#include "service/names.hpp"

namespace jostle::service {
namespace {

using api_description::Parameter;
using api_description::Place;
using target::Fill;

constexpr std::size_t most_optional_parameters = 8;

/// It gets through the writing of any parameter as it is.
std::string marker_of_fill(std::size_t index) { return formatted("jostle-fill-{}-here", index); }

class Drafter {
 public:
  explicit Drafter(Drafting& drafting) : drafting_(&drafting) {}

  RequestDraft draft(const std::optional<std::string>& body) {
    Recipe& recipe = drafting_->draft.recipe;
    recipe = {.operation = drafting_->index,
              .step = {.operation = drafting_->operation.name(), .method = drafting_->operation.method},
              .earlier = drafting_->decisions.earlier,
              .wants_plain = drafting_->decisions.wants_plain};
    for (std::size_t position = 0; position < drafting_->shape.parameters.size(); ++position) fill_path(position);
    for (std::size_t parameter = 0; parameter < drafting_->operation.parameters.size(); ++parameter)
      fill_other(parameter);
    if (body) recipe.step.body = with_stand_ins(*drafting_, *body);
    if (drafting_->needs_subject()) expect_consent(body.has_value());
    write_address();
    return std::move(drafting_->draft);
  }

 private:
  /// What there is only one of, such as `/settings`, can be tested in no other way than by changing it.
  void expect_consent(bool has_body) const {
    constexpr std::string_view reason = "it may change what jostle has not made";
    if (!has_body || drafting_->operation.method == "DELETE") throw Unsafe(std::string(reason));
    if (!drafting_->context.selection.names_in_full(drafting_->operation.name()))
      throw Unsafe(formatted("{}, so it is left out unless --operation names it", reason));
  }

  void add_argument(std::size_t parameter, const Supply& supply) {
    if (supply.kind == Supply::Kind::left_out) return;
    arguments_.push_back({parameter, supply.kind == Supply::Kind::given
                                         ? supply.value
                                         : json::quote(marker_of_fill(drafting_->add_fill(supply)))});
  }

  void fill_path(std::size_t position) {
    const std::size_t parameter = drafting_->shape.parameters[position];
    const std::string& name = drafting_->operation.parameters[parameter].name;
    const std::vector<Supply> supplies = drafting_->context.supplies.for_path(drafting_->index, position);
    if (supplies.empty())
      throw Unsafe(
          formatted("it may change what jostle has not made, since no operation makes its {{{}}}", visible(name)));
    const Supply& supply =
        drafting_->draft.recipe.path.emplace_back(drafting_->choose(formatted("path {}", name), name, supplies));
    drafting_->draft.recipe.path_fills.push_back(drafting_->fills().size());
    add_argument(parameter, supply);
  }

  bool is_recorded(std::size_t parameter) const {
    const auto& exchanges = drafting_->context.catalogue.description.exchanges;
    const auto exchange = std::ranges::find_if(exchanges, [&](const api_description::Exchange& some) {
      return some.operation == drafting_->index && some.status < 400;
    });
    return exchange != exchanges.end() &&
           std::ranges::count(exchange->arguments, parameter, &api_description::Argument::parameter) > 0;
  }

  std::vector<Supply> supplies_for(const Parameter& parameter) {
    const NameWords words = words_in_name(parameter.name);
    // With one value for all, a server would answer every case as it did the first.
    if (has_any_word(words, {"idempotency", "nonce"}) ||
        (parameter.place == Place::header && words.size() > 1 && has_any_word(words, {"request", "correlation"})))
      return {{.kind = Supply::Kind::fresh, .from = Fill::From::fresh, .value = stand_in_uuid(98)}};
    const std::vector<Supply>& path = drafting_->draft.recipe.path;
    if (lower_case(parameter.name) == "if-match") {
      if (path.empty() || path.back().kind != Supply::Kind::produced) return {{.value = "\"*\""}};
      return {{Supply::Kind::produced, path.back().producer, Fill::From::etag}, {.value = "\"*\""}};
    }
    if (drafting_->needs_subject() && is_own_id_name(drafting_->shape, parameter.name)) {
      std::vector<Supply> own = drafting_->context.supplies.for_subject(drafting_->index, parameter.name);
      drafting_->has_subject = !own.empty();
      if (drafting_->has_subject) return own;
    }
    const std::string given = value_for(parameter);
    if (takes_listed_values(parameter) || given.starts_with('[') || given.starts_with('{')) return {{.value = given}};
    std::vector<Supply> supplies = drafting_->context.supplies.for_reference(
        drafting_->index, parameter.name, parameter.name, given, !parameter.examples.empty());
    for (Supply& supply : supplies) {
      const bool is_ruled_out = supply.kind == Supply::Kind::given && parameter.schema &&
                                !is_valid_input(*parameter.schema->get(), supply.value);
      if (is_ruled_out) supply.value = given;
    }
    return supplies;
  }

  void fill_other(std::size_t index) {
    const Parameter& parameter = drafting_->operation.parameters[index];
    const std::string header = parameter.place == Place::cookie ? "cookie" : lower_case(parameter.name);
    const bool is_header = parameter.place == Place::header || parameter.place == Place::cookie;
    if (parameter.place == Place::path ||
        (is_header && std::ranges::count(drafting_->context.user_headers, header) > 0))
      return;
    const bool is_usual = parameter.is_required || is_recorded(index) ||
                          (drafting_->needs_subject() && is_own_id_name(drafting_->shape, parameter.name));
    // An optional one could widen what a request changes, as `all` or `cascade` does.
    const bool may_help = drafting_->shape.effect != Effect::changes || parameter.place == Place::header;
    if (!is_usual && (!may_help || ++optional_parameters_ > most_optional_parameters)) return;
    const std::string key = formatted("parameter {}", index);
    const std::vector<Supply> out_or_in{{.kind = Supply::Kind::left_out}, {}};
    if (!is_usual &&
        drafting_->choose(formatted("optional {}", index), parameter.name, out_or_in).kind == Supply::Kind::left_out)
      return;
    add_argument(index, drafting_->choose(key, parameter.name, supplies_for(parameter)));
  }

  void write_address() {
    api_description::WrittenArguments written = api_description::write_arguments(drafting_->operation, arguments_);
    if (drafting_->operation.body && drafting_->draft.recipe.step.body &&
        drafting_->operation.body->media_type != "application/json" &&
        std::ranges::count(drafting_->context.user_headers, "content-type") == 0)
      written.headers.push_back(formatted("Content-Type: {}", drafting_->operation.body->media_type));
    for (std::size_t index = 0; index < drafting_->fills().size(); ++index) {
      const std::string name = formatted("{{{}}}", index);
      written.target = replaced(std::move(written.target), marker_of_fill(index), name);
      for (std::string& header : written.headers) header = replaced(std::move(header), marker_of_fill(index), name);
    }
    drafting_->draft.recipe.step.target = std::move(written.target);
    drafting_->draft.recipe.step.headers = std::move(written.headers);
  }

  Drafting* drafting_;
  std::vector<api_description::Argument> arguments_;
  std::size_t optional_parameters_ = 0;
};

}  // namespace

RequestDraft draft_request(const DraftContext& context, std::size_t operation, const schema::Schema* schema,
                           const std::optional<std::string>& body, const Decisions& decisions) {
  Drafting drafting{context, operation, context.catalogue[operation], context.catalogue.shapes[operation],
                    schema,  decisions};
  return Drafter(drafting).draft(body);
}

}  // namespace jostle::service

#include "api_description/recording/recording.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "api_description/http_text.hpp"
#include "api_description/recording/api_requests.hpp"
#include "api_description/recording/credentials.hpp"
#include "api_description/recording/path_ids.hpp"
#include "base/format.hpp"
#include "base/letters.hpp"
#include "base/percent.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "json/string.hpp"
#include "mutate/relations/names.hpp"

namespace jostle::api_description {
namespace {

/// Any other header of an application may be a credential, whatever it is called.
constexpr std::string_view words_of_kept_headers = "version tenant organization org workspace locale prefer requested";

/// Clients send these by themselves, so a user need not hear that they are left out.
constexpr std::string_view first_words_of_usual_headers =
    "accept baggage cache connection content dnt expect host if keep origin pragma priority proxy referer sec "
    "sentry te traceparent tracestate transfer upgrade user via";

std::vector<Field> query_fields(const std::string& query) {
  std::vector<Field> fields;
  for (const std::string& pair : split(replaced(query, "+", " "), "&")) {
    const std::size_t equals = std::min(pair.find('='), pair.size());
    if (equals == 0) continue;
    fields.push_back(Field{percent_decoded(pair.substr(0, equals)),
                           percent_decoded(pair.substr(std::min(equals + 1, pair.size())))});
  }
  return fields;
}

bool is_kept_header(const Field& header) {
  if (!is_http_token(header.name) || !is_one_line(header.value) || is_credential(header) ||
      looks_like_a_token(header.value))
    return false;
  const std::vector<std::string> words = mutate::words_of_name(header.name);
  // Some services read their version there.
  if (lower_case(header.name) == "accept") return header.value.find("vnd.") != std::string::npos;
  return words.front() != "sec" &&
         std::ranges::any_of(words, [](const std::string& word) { return among(word, words_of_kept_headers); });
}

/// The service may need it, but the recorded value is of no use for another request.
bool is_for_one_request(const Field& header) {
  return among(lower_case(header.name), "idempotency-key x-idempotency-key if-match x-request-id x-correlation-id");
}

class RecordingReader {
 public:
  RecordingReader(Recording recording, const std::string& url)
      : description_{.format = recording.format, .notes = std::move(recording.notes)} {
    // What was sent to another host may be repeated to this one.
    for (const RecordedRequest& request : recording.requests) learn_credentials(request);
    requests_ = api_requests(std::move(recording.requests), url, description_.notes);
  }

  Description read() {
    for (const ApiRequest& request : requests_) learn_from_bodies(request);
    learn_collections();
    for (const ApiRequest& request : requests_) add_exchange(request);
    complete_operations();
    if (!left_out_.empty()) {
      const std::vector<std::string> names(left_out_.begin(), left_out_.end());
      description_.notes.push_back(
          formatted("these are or may be credentials, and are not sent: {}. Give what the service needs with --header",
                    visible(excerpt(joined(names, ", "), 0, 300))));
    }
    return std::move(description_);
  }

 private:
  void learn_credentials(const RecordedRequest& request) {
    credentials_.learn_from_headers(request.headers);
    credentials_.learn_from_headers(request.reply_headers);
    const Url url = split_url(request.url);
    credentials_.learn(url.user_info.substr(url.user_info.find(':') + 1));
    const bool has_form = request.body && request.body->find_first_of("{\n") == std::string::npos;
    for (const Field& field : query_fields(has_form ? formatted("{}&{}", url.query, *request.body) : url.query)) {
      if (is_credential(field)) credentials_.learn(field.value);
    }
  }

  void learn_from_bodies(const ApiRequest& request) {
    const std::string& path = request.url.path;
    const std::string_view parent = std::string_view(path).substr(0, path.rfind('/'));
    if (request.body) credentials_.learn_from_members(*request.body);
    if (request.reply) credentials_.learn_from_members(*request.reply);
    if (request.reply) ids_.learn(*request.reply, path);
    if (request.body) ids_.learn(*request.body, request.recorded.method == "PUT" ? parent : path);
    if (request.recorded.status == 201)
      ids_.learn_location(split_url(header_value(request.recorded.reply_headers, "location")).path);
  }

  void learn_collections() {
    Credentials scratch = credentials_;  // Stand-ins are numbered in the order of the exchanges.
    for (const ApiRequest& request : requests_)
      ids_.learn_collections(ids_.template_of(request.url.path, scratch).path);
  }

  void add_exchange(const ApiRequest& request) {
    const PathTemplate path = ids_.template_of(request.url.path, credentials_);
    Operation named{.method = request.recorded.method, .path = path.path};
    const auto [position, is_new] = operations_.emplace(named.name(), description_.operations.size());
    if (is_new) description_.operations.push_back(std::move(named));
    Exchange exchange{.operation = position->second, .status = request.recorded.status};
    for (const Field& field : path.values) add_argument(exchange, Place::path, field.name, json::quote(field.value));
    add_query(exchange, request.url.query);
    add_headers(exchange, request.recorded.headers);
    Operation& operation = description_.operations[exchange.operation];
    if (request.recorded.body && (!operation.body || (request.body && !operation.body->is_json)))
      operation.body =
          Body{.media_type = request.media_type, .is_json = is_json_type(request.media_type) || request.body};
    if (request.body) exchange.body = credentials_.without_secrets(*request.body);
    if (request.reply) exchange.reply = credentials_.without_secrets(*request.reply);
    description_.exchanges.push_back(std::move(exchange));
  }

  void add_argument(Exchange& exchange, Place place, const std::string& name, std::string value) {
    std::vector<Parameter>& parameters = description_.operations[exchange.operation].parameters;
    const auto key = std::tuple(exchange.operation, place, place == Place::header ? lower_case(name) : name);
    const auto [position, is_new] = parameters_.emplace(key, parameters.size());
    const bool is_query = place == Place::query;
    if (is_new)
      parameters.push_back(
          {.name = name, .place = place, .style = is_query ? Style::form : Style::simple, .explodes = is_query});
    exchange.arguments.push_back({position->second, std::move(value)});
  }

  void leave_out(const Field& field) {
    if (!field.name.empty() && !credentials_.appear_in(field.name) && !looks_like_a_token(field.name))
      left_out_.insert(lower_case(field.name));
  }

  void add_query(Exchange& exchange, const std::string& query) {
    std::map<std::string, std::vector<std::string>> values;
    for (const Field& field : query_fields(query)) {
      const auto is_secret = [&](const std::string& text) {
        return credentials_.appear_in(text) || (looks_like_a_token(text) && !ids_.has_seen(text));
      };
      if (is_credential(field) || is_secret(field.value) || is_secret(field.name)) {
        leave_out(field);
      } else {
        values[field.name].push_back(json::quote(field.value));
      }
    }
    for (const auto& [name, list] : values)
      add_argument(exchange, Place::query, name,
                   list.size() == 1 ? list.front() : formatted("[{}]", joined(list, ",")));
  }

  void add_headers(Exchange& exchange, const std::vector<Field>& headers) {
    std::set<std::string> seen;
    for (const Field& header : headers) {
      if (header.name.starts_with(':') || !seen.insert(lower_case(header.name)).second) continue;
      if (is_for_one_request(header)) {
        add_argument(exchange, Place::header, header.name, R"("")");
      } else if (is_kept_header(header) && !credentials_.appear_in(header.value)) {
        add_argument(exchange, Place::header, header.name, json::quote(header.value));
      } else if (is_credential(header) ||
                 !among(mutate::words_of_name(header.name).front(), first_words_of_usual_headers)) {
        leave_out(header);
      }
    }
  }

  /// What was accepted makes the first examples, and what every request had is taken to be required.
  void complete_operations() {
    std::vector<std::vector<const Exchange*>> by_operation(description_.operations.size());
    for (const Exchange& exchange : description_.exchanges) by_operation[exchange.operation].push_back(&exchange);
    for (std::size_t index = 0; index < by_operation.size(); ++index) {
      std::ranges::stable_partition(by_operation[index], [](const Exchange* each) { return each->status / 100 == 2; });
      add_examples(by_operation[index], description_.operations[index]);
    }
  }

  static void add_examples(const std::vector<const Exchange*>& exchanges, Operation& operation) {
    std::vector<std::size_t> uses(operation.parameters.size());
    std::set<std::pair<std::size_t, std::string_view>> seen_values;
    std::set<std::string_view> seen_bodies;
    for (const Exchange* exchange : exchanges) {
      for (const auto& [index, value] : exchange->arguments) {
        operation.parameters[index].is_required = ++uses[index] == exchanges.size();
        if (seen_values.emplace(index, value).second) operation.parameters[index].examples.push_back(value);
      }
      if (!exchange->body.empty() && seen_bodies.insert(exchange->body).second)
        operation.body->examples.push_back(exchange->body);
    }
    if (operation.body) operation.body->is_required = true;
  }

  Description description_;
  Credentials credentials_;
  PathIds ids_;
  std::vector<ApiRequest> requests_;
  std::map<std::string, std::size_t> operations_;
  std::map<std::tuple<std::size_t, Place, std::string>, std::size_t> parameters_;
  std::set<std::string> left_out_;
};

}  // namespace

Description describe_recording(Recording recording, const std::string& url) {
  return RecordingReader(std::move(recording), url).read();
}

}  // namespace jostle::api_description

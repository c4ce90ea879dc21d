#include <gmock/gmock.h>

#include <filesystem>
#include <set>
#include <string>

#include "api_description/described.hpp"
#include "base/file.hpp"
#include "schema/compile.hpp"
#include "schema/make/documents.hpp"
#include "schema/standing.hpp"

namespace jostle::api_description {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string verdict(const std::optional<LazySchema>& lazy, std::string_view text) {
  return standing_of(*lazy.value().get(), text).describe();
}

/// One operation whose request and reply both follow the schema named `Top`.
Operation echoing(const std::string& schemas, const std::string& version = "3.0.3") {
  const std::string content = "{content: {application/json: {schema: {$ref: '#/components/schemas/Top'}}}}";
  return described(formatted("openapi: {0}\npaths: {{/a: {{post: {{requestBody: {1}, responses: {{200: {1}}}}}}}}}\n"
                             "components:\n schemas:\n{2}",
                             version, content, schemas))
      .operations.at(0);
}

std::string first_documents(const Operation& operation) {
  const auto schema = operation.body->schema->get();
  const schema::Documents documents(*schema);
  std::string text;
  for (std::uint64_t number = 0; number < 30; ++number) text += documents.at(number).text;
  return text;
}

TEST(OpenApi, Version3HasParametersBodiesRepliesAndLinks) {
  const Description description = described(R"(
openapi: 3.0.3
servers: [{url: 'https://{region}.example.com/{base}/', variables: {base: {default: api/v2}}}]
security: {key: []}  # Not a list, as people often write it.
paths:
  x-internal: 1
  /orders:
    post:
      security: []
      requestBody: {$ref: '#/components/requestBodies/Order'}
      responses:
        201:
          links:
            read: {operationId: get, parameters: {path.id: $response.body#/id, full: true}}
            change: {operationRef: '#/paths/~1orders~1%7Bid%7D~1%7Bpart%7D/get', requestBody: {of: '{$response.body#/id}'}}
            lost: {operationId: none}
        4xx: {content: {text/plain: {schema: {type: string}}}}
  /orders/{id}/{part}:
    servers: [{url: /other}]
    parameters: [{name: id, in: path, schema: {type: string}}, {name: gone, in: path}]
    get:
      operationId: get
      parameters:
        - {name: id, in: path, schema: {type: integer}, example: 7}
        - {name: tags, in: query, required: true, style: pipeDelimited}
        - {name: x-key, in: header}
        - {name: Host, in: header}
components:
  securitySchemes: {key: {type: apiKey, in: header, name: X-Key}}
  examples: {Big: {value: {n: 9}}}
  requestBodies:
    Order:
      required: true
      content:
        application/xml: {}
        application/json:
          schema: {required: [n]}
          examples: {small: {value: '{"n": 1}'}, big: {$ref: '#/components/examples/Big'}, far: {externalValue: x}}
)");
  ASSERT_THAT(names_of(description), ElementsAre("POST /orders", "GET /orders/{id}/{part}"));
  const Operation& post = description.operations[0];
  EXPECT_EQ(post.base_path, "/api/v2");
  EXPECT_THAT(post.body->examples, ElementsAre(R"({"n":1})", R"({"n":9})"));
  EXPECT_THAT(verdict(post.body->schema, "{}"), HasSubstr("it lacks \"n\""));
  EXPECT_EQ(post.responses.at(1).status, "4XX");
  EXPECT_FALSE(post.responses[1].schema);
  const std::vector<Link>& links = post.responses[0].links;
  ASSERT_EQ(links.size(), 2U);
  EXPECT_THAT(links[0].values, ElementsAre(testing::FieldsAre("id", Place::path, "", "$response.body#/id"),
                                           testing::FieldsAre("full", std::nullopt, "", "true")));
  EXPECT_EQ(links[1].operation, 1U);
  EXPECT_THAT(links[1].values, ElementsAre(testing::FieldsAre("", std::nullopt, "/of", "$response.body#/id")));
  EXPECT_THAT(description.notes, ElementsAre(HasSubstr("a link is left out: api:16:")));

  const Operation& get = description.operations[1];
  EXPECT_EQ(get.base_path, "/other");
  ASSERT_EQ(get.parameters.size(), 3U);
  EXPECT_EQ(verdict(get.parameters[0].schema, "7"), "is valid");
  EXPECT_THAT(get.parameters[0].examples, ElementsAre("7"));
  EXPECT_EQ(get.parameters[1].style, Style::pipe_delimited);
  EXPECT_FALSE(get.parameters[1].explodes);
  EXPECT_EQ(get.parameters[2].name, "part");
}

TEST(OpenApi, Swagger2HasItsBodyAmongTheParameters) {
  const Description description = described(R"(
swagger: 2.0
host: example.com
basePath: /v1/
consumes: [application/vnd.shop+json]
paths:
  /pets:
    post:
      parameters:
        - {in: body, name: pet, required: true, schema: {$ref: '#/definitions/Pet'}}
        - {in: query, name: ids, required: true, type: array, items: {type: integer}, collectionFormat: multi}
      responses: {default: {schema: {$ref: '#/definitions/Pet'}}, 200: {schema: {type: file}}}
    put:
      parameters: [{in: formData, name: photo, type: file}]
definitions:
  Name: {type: string, x-nullable: true}
  Pet: {id: Pet, properties: {name: {$ref: '#/definitions/Name'}}}
)");
  const Operation& post = description.operations.at(0);
  EXPECT_EQ(post.base_path, "/v1");
  EXPECT_EQ(post.body->media_type, "application/vnd.shop+json");
  EXPECT_EQ(verdict(post.body->schema, R"({"name":null})"), "is valid");
  EXPECT_THAT(verdict(post.responses.at(0).schema, R"({"name":1})"), HasSubstr("#/definitions/Name/type"));
  EXPECT_FALSE(post.responses.at(1).schema);
  EXPECT_TRUE(post.parameters.at(0).explodes);
  EXPECT_THAT(verdict(post.parameters[0].schema, R"(["a"])"), HasSubstr("items/type"));
  EXPECT_EQ(description.operations.at(1).body->media_type, "multipart/form-data");
}

TEST(OpenApi, NoHostEndsUpInAPath) {
  for (const auto& [url, base] : {std::pair("//example.com", ""),
                                  {"example.com/v1", "/v1"},
                                  {"localhost:80/v1", "/v1"},
                                  {"v1.0", "/v1.0"},
                                  {"../v1", "/v1"},
                                  {"http://u:p@example.com/a b?c", "/a%20b"}}) {
    const Description description = described(
        formatted("openapi: 3.1.0\nservers: [{{url: '{}'}}]\npaths: {{'@example.com/a?b=c': {{get: {{}}}}}}", url));
    EXPECT_EQ(description.operations.at(0).base_path, base) << url;
    EXPECT_EQ(description.operations[0].path, "/@example.com/a");
    EXPECT_THAT(description.operations[0].parameters.at(0).examples, ElementsAre(R"("c")"));
  }
}

TEST(OpenApi, AMemberThatGoesOneWayIsNotRequiredTheOtherWay) {
  const Operation operation = echoing(R"(
  Id: {type: integer, readOnly: true}
  Base: {properties: {id: {$ref: '#/components/schemas/Id'}, password: {type: string, writeOnly: true}}, additionalProperties: false}
  Top: {type: object, allOf: [{$ref: '#/components/schemas/Base'}, {required: [id, password]}]})");
  EXPECT_EQ(verdict(operation.body->schema, R"({"password":""})"), "is valid");
  EXPECT_EQ(verdict(operation.body->schema, R"({"password":"","id":"ignored"})"), "is valid");
  EXPECT_THAT(verdict(operation.body->schema, "{}"), HasSubstr("lacks \"password\""));
  EXPECT_THAT(first_documents(operation), Not(HasSubstr("\"id\":")));
  EXPECT_EQ(verdict(operation.responses[0].schema, R"({"id":1})"), "is valid");
  EXPECT_THAT(verdict(operation.responses[0].schema, "{}"), HasSubstr("lacks \"id\""));
}

TEST(OpenApi, NullableCountsBesideAnyKeyword) {
  for (const char* const version : {"3.0.3", "3.1.0"}) {
    const Operation operation = echoing(R"(
  Name: {type: string}
  Top:
    properties:
      a: {nullable: true, allOf: [{$ref: '#/components/schemas/Name'}]}
      b: {nullable: true, $ref: '#/components/schemas/Name'}
      c: {nullable: true, type: string, enum: [x]})",
                                        version);
    EXPECT_EQ(verdict(operation.body->schema, R"({"a":null,"b":null,"c":null})"), "is valid");
    EXPECT_EQ(verdict(operation.body->schema, R"({"a":1})"), "breaks #/components/schemas/Name/type at /a");
    EXPECT_THAT(first_documents(operation), testing::AllOf(HasSubstr(R"("c":null)"), HasSubstr(R"("c":"x")")));
  }
}

TEST(OpenApi, KeywordsOfAnotherDraftMeanWhatTheySay) {
  for (const char* const version : {"3.0.2", "3.1.0"}) {
    const Operation operation = echoing(
        "  Top: {items: [{exclusiveMinimum: 0, required: true}, {maximum: 1, exclusiveMaximum: true}, {const: a}]}",
        version);
    EXPECT_EQ(verdict(operation.body->schema, R"([1,0,"a"])"), "is valid");
    for (const char* const text : {"[0]", "[1,1]", "[1,0,0]"})
      EXPECT_THAT(verdict(operation.body->schema, text), HasSubstr("breaks"));
  }
}

TEST(OpenApi, ADiscriminatorChoosesAmongSchemasThatOverlap) {
  const std::string pets = R"(
  Cat: {allOf: [{$ref: '#/components/schemas/Top'}, {properties: {lives: {type: integer}}}]}
  Dog: {allOf: [{$ref: '#/components/schemas/Top'}, {required: [bark]}]}
  Top:
    type: object
    properties: {kind: {type: string}}
    discriminator: {propertyName: kind, mapping: {dog: Dog, hound: '#/components/schemas/Dog'}})";
  for (const char* const choice :
       {"", "\n    oneOf: [{$ref: '#/components/schemas/Cat'}, {$ref: '#/components/schemas/Dog'}]"}) {
    const Operation operation = echoing(pets + choice);
    for (const char* const text : {R"({"kind":"Cat","bark":1})", R"({"kind":"hound","bark":1,"lives":""})"})
      EXPECT_EQ(verdict(operation.body->schema, text), "is valid") << text << choice;
    for (const char* const text : {R"({"kind":"dog"})", R"({"kind":"Cat","lives":""})", R"({"kind":"Eel"})"})
      EXPECT_THAT(verdict(operation.body->schema, text), HasSubstr("breaks")) << text << choice;
    EXPECT_THAT(first_documents(operation), testing::AllOf(HasSubstr(R"("kind":"Cat")"), HasSubstr(R"("kind":"dog")")));
  }
}

TEST(OpenApi, AnAlternativeMayListItsOwnTag) {
  const Operation operation = echoing(R"(
  Cat: {properties: {kind: {enum: [cat]}}}
  Top: {oneOf: [{$ref: '#/components/schemas/Cat'}], discriminator: {propertyName: kind}})");
  EXPECT_EQ(verdict(operation.body->schema, R"({"kind":"cat"})"), "is valid");
}

TEST(OpenApi, ALocationCompilesToTheSameSchemaThroughOtherFiles) {
  const std::string folder = temporary_name(testing::TempDir() + "c#api");
  make_folder(folder);
  write_file(folder + "/api.yaml", "openapi: 3.0.0\npaths: {'/100%25/{id}': {$ref: 'item.json'}}");
  write_file(folder + "/item.json", R"({"put": {"requestBody": {"content": {"*/*": {"schema":
    {"type": "object", "nullable": true, "required": ["id"], "properties": {"id": {"readOnly": true}}}}}}}})");
  const Description description = read_description(folder + "/api.yaml");
  EXPECT_EQ(description.files.size(), 2U);
  const Body& body = description.operations.at(0).body.value();
  EXPECT_EQ(body.media_type, "application/json");
  EXPECT_EQ(body.schema->get(), body.schema->get());
  const schema::Schema again = schema::compile_file(body.schema->location);
  for (const char* const text : {"{}", "null", "1"})
    EXPECT_EQ(standing_of(again, text).describe(), verdict(body.schema, text));
  EXPECT_EQ(verdict(body.schema, "{}"), "is valid");
  std::filesystem::remove_all(folder);
}

TEST(OpenApi, ABrokenSchemaSpoilsOnlyItsOperation) {
  const Description description = described(R"(openapi: 3.1.0
paths:
  /a: {post: {requestBody: {content: {application/json: {schema: {minLength: -1}}}}}}
  /b: {post: {requestBody: {$ref: 'https://example.com/body.json'}}}
  /c: {post: {requestBody: {content: {application/json: {schema: {$ref: '#name'}}}}}}
components: {schemas: {Name: {$anchor: name, type: string}}})");
  EXPECT_THAT([&] { description.operations[0].body->schema->get(); },
              testing::ThrowsMessage<Error>(HasSubstr("api:3: ")));
  EXPECT_THAT([&] { description.operations[1].body->schema->get(); },
              testing::ThrowsMessage<Error>(HasSubstr("never downloaded")));
  EXPECT_EQ(verdict(description.operations[2].body->schema, R"("a")"), "is valid");
}

TEST(OpenApi, AMalformedDocumentIsRefusedWithThePlace) {
  EXPECT_EQ(refusal_of("openapi: 4.0.0"), "api:1: #/openapi: jostle reads the versions 2.0, 3.0 and 3.1, not '4.0.0'");
  EXPECT_EQ(refusal_of("openapi: 3.1.0\npaths: {}"), "api has no operation");
  EXPECT_EQ(refusal_of("openapi: 3.1.0\npaths: []"), "api:2: #/paths: expected an object");
  EXPECT_THAT(refusal_of("openapi: 3.1.0\npaths: {/a: {$ref: '#/paths/~1a'}}"),
              HasSubstr("lead only to more references"));
  EXPECT_THAT(refusal_of("openapi: 3.1.0\npaths: {/../a: {get: {}}}"), HasSubstr("cannot have the segment"));
  EXPECT_THAT(refusal_of("openapi: 3.1.0\npaths:\n /a: {get: {parameters: [{name: \"a\\r\\nb\", in: header}]}}"),
              HasSubstr("api:3: #/paths/~1a/get/parameters/0: this cannot be the name of a header"));
}

TEST(OpenApi, ReferencesCannotMakeASmallDocumentEndless) {
  std::string text =
      formatted("openapi: 3.1.0\nitem: {{get: {{operationId: {}}}}}\npaths:\n", std::string(100'000, 'a'));
  for (int number = 0; number < 3000; ++number) text += formatted(" /{}: {{$ref: '#/item'}}\n", number);
  EXPECT_THAT(refusal_of(text), HasSubstr("the references make this document too large"));
}

}  // namespace
}  // namespace jostle::api_description

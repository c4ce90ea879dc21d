#include "api_description/openapi/document.hpp"

#include <mutex>
#include <set>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "jostle/error.hpp"
#include "json/minify.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"
#include "schema/compile.hpp"

namespace jostle::api_description {
namespace {

constexpr std::size_t max_described_bytes = 128U << 20;
constexpr std::size_t max_pointer_bytes = 4000;
constexpr std::size_t max_document_notes = 20;

Part child_part(const Part& parent, schema::Location location, std::string name) {
  Part child{location, {}, std::move(name)};
  child.pointer.reserve(parent.pointer.size() + 1 + child.name.size());
  child.pointer = parent.pointer;
  json::append_step(child.pointer, child.name);
  if (child.pointer.size() > max_pointer_bytes) parent.refuse("a name in it is too long");
  return child;
}

}  // namespace

Part Part::operator[](std::string_view member) const {
  const std::optional<schema::Location> child = location ? member_at(*location, member) : std::nullopt;
  return child ? child_part(*this, *child, std::string(member)) : Part();
}

std::vector<Part> Part::members() const {
  std::vector<Part> parts;
  if (!location || is(json::Kind::null)) return parts;
  if (!is(json::Kind::object)) refuse("expected an object");
  for (schema::Member& member : schema::members_of(location->value()))
    parts.push_back(child_part(*this, location->at(member.value), std::move(member.name)));
  return parts;
}

std::vector<Part> Part::elements() const {
  std::vector<Part> parts;
  if (!location || is(json::Kind::null)) return parts;
  if (!is(json::Kind::array)) refuse("expected an array");
  for (const json::TokenId element : location->document().children(location->token))
    parts.push_back(child_part(*this, location->at(element), std::to_string(parts.size())));
  return parts;
}

std::string Part::text() const {
  if (!location || is(json::Kind::null)) return "";
  return is(json::Kind::number) || is(json::Kind::boolean) ? as_json() : string_at(*location);
}

std::string Part::text_of(std::string_view member) const {
  return location ? Part{member_at(*location, member)}.text() : "";
}

std::string Part::as_json() const { return location ? json::minified(location->document().text(location->token)) : ""; }

void Part::refuse(std::string_view cause) const { refuse_at(*location, cause); }

struct OpenApiDocument::Files {
  explicit Files(const std::vector<std::string>& refs) : resources({.refs = refs}) {}

  std::mutex mutex;
  schema::Resources resources;
};

OpenApiDocument::OpenApiDocument(schema::File file, const std::vector<std::string>& refs)
    : files_(std::make_shared<Files>(refs)),
      top_{files_->resources.open(std::move(file))},
      is_swagger_(top_["swagger"]) {
  const Part version = top_[is_swagger() ? "swagger" : "openapi"];
  const std::string number = version.text();
  const bool is_known =
      is_swagger() ? number == "2.0" || number == "2" : number.starts_with("3.0") || number.starts_with("3.1");
  if (!is_known)
    version.refuse(formatted("jostle reads the versions 2.0, 3.0 and 3.1, not '{}'", excerpt(number, 0, 40)));
}

std::vector<std::string> OpenApiDocument::files() const {
  std::vector<std::string> names;
  for (const auto& file : files_->resources.files()) names.push_back(file->name);
  return names;
}

Part OpenApiDocument::followed(Part part) {
  if (!part) return part;
  part.location = files_->resources.followed(*part.location);
  spend(200 + part.pointer.size(), part);
  return part;
}

LazySchema OpenApiDocument::schema_at(const std::string& pointer) {
  const auto compiled = std::make_shared<std::shared_ptr<const schema::Schema>>();
  const auto get = [files = files_, compiled, pointer] {
    const std::scoped_lock lock(files->mutex);
    if (!*compiled) *compiled = std::make_shared<const schema::Schema>(compile_part(files->resources, pointer));
    return *compiled;
  };
  const std::string fragment = replaced(replaced(pointer, "%", "%25"), "#", "%23");
  return {formatted("{}#{}", top_.location->resource->file->name, fragment), get};
}

std::vector<std::string> OpenApiDocument::examples_of(const Part& owner) {
  std::vector<std::string> examples;
  std::set<std::string> seen;
  const auto add = [&](const Part& value) {
    if (!value) return;
    std::string text = value.as_json();
    spend(text.size(), value);
    if (seen.insert(text).second) examples.push_back(std::move(text));
  };
  add(owner["example"]);
  add(owner["x-example"]);
  for (const Part& named : {owner["examples"], owner["x-examples"]}) {
    if (!named.is(json::Kind::object)) continue;
    for (const Part& each : named.members()) {
      try {
        const Part example = followed(each);
        add(example["value"] || named.name == "examples" ? example["value"] : example);
      } catch (const Error& error) {
        note(formatted("an example is left out: {}", error.what()));
      }
    }
    spend(0, named);
  }
  return examples;
}

void OpenApiDocument::spend(std::size_t bytes, const Part& where) {
  const bool was_within = spent_ <= max_described_bytes;
  spent_ += bytes;
  if (spent_ <= max_described_bytes) return;
  // Finding the place is linear in the file, and a caller that passes over one error soon meets the next.
  if (was_within) where.refuse("the references make this document too large");
  fail("{}: the references make this document too large", visible(files_->resources.files().front()->name));
}

void OpenApiDocument::note(std::string_view cause) {
  spent_ += top_.location->document().source().size() / 16;  // What it took to find the place.
  if (notes_.size() < max_document_notes) add_once(notes_, visible(cause));
}

}  // namespace jostle::api_description

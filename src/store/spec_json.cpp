#include "store/spec_json.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include "base/format.hpp"
#include "base/quantity.hpp"
#include "base/text.hpp"
#include "jostle/error.hpp"
#include "json/string.hpp"
#include "store/fields.hpp"
#include "store/script_json.hpp"
#include "target/header.hpp"

namespace jostle::store {
namespace {

using target::Spec;
using Words = std::vector<std::string>;

template <typename T>
struct Setting {
  std::string_view name;
  T Spec::* member;
};

constexpr auto lists = std::to_array<Setting<Words>>({{"command", &Spec::command},
                                                      {"headers", &Spec::headers},
                                                      {"start", &Spec::start},
                                                      {"reset", &Spec::reset},
                                                      {"interpreter", &Spec::interpreter}});
constexpr auto texts = std::to_array<Setting<std::string>>({{"cwd", &Spec::cwd},
                                                            {"input_name", &Spec::input_name},
                                                            {"output_file", &Spec::output_file},
                                                            {"init", &Spec::init},
                                                            {"url", &Spec::url},
                                                            {"method", &Spec::method},
                                                            {"ready", &Spec::ready},
                                                            {"log", &Spec::log},
                                                            {"call", &Spec::call}});

std::string read_text(const Field& in) {
  if (!in.is_present()) in.refuse("a string");
  std::string text = in.bytes();
  // The system would cut the word short there, and run something else than was shown.
  if (text.find('\0') != std::string::npos) in.refuse("a string without U+0000");
  return text;
}

Words read_list(const Field& in) {
  Words words;
  for (const Field& word : in.items()) words.push_back(read_text(word));
  return words;
}

void read_member(std::string_view name, const Field& in, Spec& spec) {
  const auto* const list = std::ranges::find(lists, name, &Setting<Words>::name);
  const auto* const text = std::ranges::find(texts, name, &Setting<std::string>::name);
  if (list != lists.end()) {
    spec.*list->member = read_list(in);
  } else if (text != texts.end()) {
    spec.*text->member = read_text(in);
  } else if (name == "stream") {
    spec.stream = target::parse_framing(read_text(in));
  } else if (name == "pass") {
    spec.pass = target::parse_pass(read_text(in));
  } else if (name == "max_bytes") {
    spec.max_bytes = parse_count(std::to_string(in.count()), 1, largest_max_bytes);
  } else if (name == "rate") {
    spec.rate = in.number();
    if (spec.rate < target::lowest_rate) in.refuse("a number of requests a second");
  } else if (name == "script") {
    spec.script = std::make_shared<const target::Script>(read_script(in));
  } else {
    fail("unknown to this version of jostle");
  }
}

}  // namespace

void write_spec(json::Writer& out, const Spec& spec) {
  Spec stored = spec;
  for (std::string& header : stored.headers) header = target::storable_header(header);
  for (auto* command : {&stored.start, &stored.reset}) *command = target::without_credentials(*command, spec);
  out.begin_object();
  for (const auto& [name, member] : lists) {
    if (!(stored.*member).empty()) out.member(name, bytes_as_texts(stored.*member));
  }
  for (const auto& [name, member] : texts) {
    if (!(stored.*member).empty()) out.member(name, bytes_as_text(stored.*member));
  }
  if (spec.stream != target::Framing::none) out.member("stream", target::framing_name(spec.stream));
  if (spec.pass != target::Pass::text) out.member("pass", target::pass_name(spec.pass));
  // `warm` is left out: a replay runs the command as it is.
  if (spec.max_bytes != Spec().max_bytes) out.member("max_bytes", spec.max_bytes);
  if (spec.rate > 0) out.key("rate").raw(formatted("{}", spec.rate));
  if (spec.script) write_script(out.key("script"), *spec.script);
  out.end();
}

Spec read_spec(const json::Document& document, json::TokenId object) {
  Spec spec;
  for (const json::TokenId value : document.children(object)) {
    const std::string name = json::unescape(document.content(value - 1));
    try {
      read_member(name, Field(document, value), spec);
    } catch (const Error& error) {
      fail("the target's \"{}\": {}", visible(name), error.what());
    }
  }
  return spec;
}

}  // namespace jostle::store

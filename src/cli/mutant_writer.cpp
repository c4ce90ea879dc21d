#include "cli/mutant_writer.hpp"

#include <array>
#include <vector>

#include "base/file.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "base/words.hpp"
#include "cli/console.hpp"
#include "cli/files/overwriting.hpp"
#include "cli/schema_options.hpp"
#include "json/minify.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"
#include "learn/difference.hpp"
#include "mutate/catalogue.hpp"
#include "mutate/value.hpp"

namespace jostle::cli {
namespace {

constexpr std::array<Charset, 7> charsets = {{{"utf-8", Encoding::utf8},
                                              {"utf-16", Encoding::utf16le, byte_order_mark},
                                              {"utf-16le", Encoding::utf16le},
                                              {"utf-16be", Encoding::utf16be},
                                              {"utf-32", Encoding::utf32le, byte_order_mark},
                                              {"utf-32le", Encoding::utf32le},
                                              {"utf-32be", Encoding::utf32be}}};

/// The RFC 6902 operation for a mutant that differs only in the value at `place`.
std::string patch_operation(const json::Document& document, const json::Document& mutant, json::TokenId place) {
  using enum learn::Difference::Kind;
  const std::vector<learn::Difference> all = learn::differences(document, mutant);
  const learn::Difference one = all.size() == 1 ? all.front() : learn::Difference{replaced, place, place};
  if (one.kind == removed)
    return formatted(R"({{"op":"remove","path":{}}})", json::quote(pointer_to(document, one.ours)));
  return formatted(R"({{"op":"{}","path":{},"value":{}}})", one.kind == added ? "add" : "replace",
                   json::quote(pointer_to(mutant, one.theirs)), json::minified(mutant.text(one.theirs)));
}

std::string explanation(const json::Document& document, std::span<const mutate::Mutation> mutations) {
  std::vector<std::string> names;
  for (const mutate::Mutation& mutation : mutations) names.emplace_back(mutation.mutagen->name);
  return formatted(R"("mutagen":"{}","patch":{})", joined(names, ","),
                   mutate::patch_of(document, mutations).value_or("null"));
}

std::string explanation(const json::Document& document, const schema::Schema& schema, const schema::FixtureEdit& edit,
                        std::string_view mutant) {
  return formatted(R"("mutagen":"{}","patch":[{}],{},"change":{})", schema::source_name,
                   patch_operation(document, mutate::parse_mutant(mutant), edit.place),
                   validity_members(schema, edit.broken), json::quote(edit.change));
}

}  // namespace

Charset parse_charset(std::string_view name) {
  for (const Charset& charset : charsets) {
    if (charset.name == lower_case(name)) return charset;
  }
  fail("expected utf-8, utf-16, utf-16le, utf-16be, utf-32, utf-32le or utf-32be, not {}", shell_word(name));
}

void MutantWriter::add(std::span<const mutate::Mutation> mutations, std::string_view mutant) {
  write(mutant, output_->explain ? explanation(*document_, mutations) : "");
}

void MutantWriter::add(const schema::Schema& schema, const schema::FixtureEdit& edit) {
  const std::string mutant = json::render(*document_, json::Edits{edit.splice}).bytes;
  write(mutant, output_->explain ? explanation(*document_, schema, edit, mutant) : "");
}

void MutantWriter::flush() {
  const Encoding encoding = output_->charset.encoding;
  if (encoding != Encoding::utf8 && !output_->folder) lines_ = mutate::encode(lines_, encoding);
  print(lines_);
  lines_.clear();
}

void MutantWriter::write(std::string_view mutant, std::string_view explained) {
  const Charset& charset = output_->charset;
  ++count_;
  if (output_->folder) {
    if (count_ == 1) make_folder(*output_->folder);
    const std::string path = formatted("{}/{:06}.json", *output_->folder, count_);
    refuse_output_over(path, input_);
    write_file(path, mutate::encode(std::string(charset.mark).append(mutant), charset.encoding));
    if (output_->explain) lines_ += formatted("{{{},\"file\":{}}}\n", explained, json::quote(path));
  } else if (output_->explain) {
    lines_ += formatted("{{{},\"mutant\":{}}}\n", explained, mutant);
  } else {
    lines_.append(count_ == 1 ? charset.mark : "").append(mutant) += '\n';
  }
  if (lines_.size() >= 65536) flush();
}

}  // namespace jostle::cli

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "mutate/encode.hpp"
#include "mutate/patch.hpp"
#include "schema/selection.hpp"

namespace jostle::cli {

struct Charset {
  std::string_view name;
  Encoding encoding;
  std::string_view mark;  ///< What a file starts with.
};

/// Throws Error for an unknown name.
Charset parse_charset(std::string_view name);

/// How many mutants `mutate` writes, where and in which form.
struct MutantOutput {
  std::optional<std::uint64_t> count;
  bool all = false;
  std::optional<std::string> folder;
  bool explain = false;
  Charset charset{"utf-8", Encoding::utf8};
};

/// Takes the mutants to files or to stdout.
class MutantWriter {
 public:
  /// `input` is the document's path, which is never written over. The other two must outlive the writer.
  MutantWriter(const MutantOutput& output, const json::Document& document, std::string input)
      : output_(&output), document_(&document), input_(std::move(input)) {}

  std::uint64_t count() const { return count_; }
  bool wants_more() const { return output_->all || count_ < output_->count.value_or(10); }

  void add(std::span<const mutate::Mutation> mutations, std::string_view mutant);
  void add(const schema::Schema& schema, const schema::FixtureEdit& edit);
  void flush();

 private:
  void write(std::string_view mutant, std::string_view explained);

  const MutantOutput* output_;
  const json::Document* document_;
  std::string input_;
  std::uint64_t count_ = 0;
  std::string lines_;
};

}  // namespace jostle::cli

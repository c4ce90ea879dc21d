#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace jostle::schema {

struct Schema;

/// What the description of a service says of one kind of reply.
struct ReplySchema {
  std::string operation;  ///< Empty for the tested one.
  std::string status;     ///< `201`, `2XX` or `default`.
  std::string location;   ///< Empty if the reply is described without a schema.
  std::shared_ptr<const Schema> schema;
};

/// The schemas of a command: the options as the user typed them, and what they compile to.
struct Choice {
  std::string input_location;   ///< `--schema`.
  std::string output_location;  ///< `--output-schema`.
  std::string draft;
  std::vector<std::string> refs;

  std::shared_ptr<const Schema> input;
  std::shared_ptr<const Schema> output;
  std::vector<ReplySchema> replies;

  /// Null if the reply is not described, or has no schema.
  const Schema* of_reply(std::string_view operation, int status) const;

  /// Reads the files that are named. Throws Error as compile_file() does, and for options that have no schema.
  void compile();

  /// Those that were read.
  std::vector<std::string> files() const;
};

}  // namespace jostle::schema

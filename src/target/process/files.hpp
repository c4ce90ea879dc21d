#pragma once

#include <memory>
#include <string_view>

#include "os/process.hpp"
#include "target/spec.hpp"

namespace jostle::target {

/// Whether the word holds `{input}` or `{dir}`.
bool names_folder(std::string_view word);

/// Whether the command or its working directory does.
bool uses_folder(const Spec& spec);

/// A program that is started for each request, with the input as a file in a fresh folder. Standard input carries it
/// too, unless `{input}` or `--input-name` shows that the program reads the file.
std::unique_ptr<Target> file_target(const Spec& spec, os::Launch launch);

}  // namespace jostle::target

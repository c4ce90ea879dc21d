#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <span>
#include <string>
#include <string_view>

// Paths are UTF-8 strings. Every failure is an Error that names the path and the system's reason.
namespace jostle {

/// The whole file. One above `max_bytes` is refused without being read, with a message that names `--max-bytes`.
std::string read_file(const std::string& path, std::uint64_t max_bytes);
std::string read_stream(std::FILE* stream, std::string_view name, std::uint64_t max_bytes);

inline constexpr std::uint64_t fixed_max_bytes = 256U << 20;

/// The same up to `fixed_max_bytes`, for what no option bounds: a config, a report, a saved finding.
std::string read_file(const std::string& path);
std::string read_stream(std::FILE* stream, std::string_view name);

/// Throws the Error for a file of at least this size, which is within its limit but does not fit in memory.
[[noreturn]] void fail_for_memory(std::string_view name, std::uint64_t size);

/// How the reading functions get their bytes. Both set errno when they fail.
struct FileReader {
  std::FILE* (*open)(const char* path);                              ///< Null for a failure.
  std::ptrdiff_t (*read)(std::FILE* stream, std::span<char> block);  ///< 0 at the end, and negative for a failure.
};

/// For an executable that handles signals, which C's own reading would wait through. Null brings that back.
void read_files_with(const FileReader* reader);

/// Writes under a temporary name and renames, so that no reader sees half a file. A device or pipe is written to.
void write_file(const std::string& path, std::string_view bytes);
/// The same for a file too large for memory: `fill` writes it, with write_stream().
void fill_file(const std::string& path, const std::function<void(std::FILE*)>& fill);
void write_stream(std::FILE* stream, std::string_view name, std::string_view bytes);

/// Creates the folder and its parents, unless they exist.
void make_folder(const std::string& path);

/// A name beside `path` that no other process picks.
std::string temporary_name(const std::string& path);

}  // namespace jostle

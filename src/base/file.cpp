#include "base/file.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cerrno>
#include <filesystem>
#include <memory>
#include <new>
#include <random>
#include <system_error>

#include "base/format.hpp"
#include "base/quantity.hpp"
#include "base/text.hpp"

namespace jostle {
namespace {

namespace fs = std::filesystem;

struct Close {
  void operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }
};
using File = std::unique_ptr<std::FILE, Close>;

[[noreturn]] void cannot(std::string_view verb, std::string_view name,
                         std::error_code error = {errno, std::generic_category()}) {
  fail("cannot {} {}: {}", verb, visible(name), error.message());
}

constexpr FileReader plain_reader{[](const char* path) { return std::fopen(path, "rb"); },
                                  [](std::FILE* stream, std::span<char> block) -> std::ptrdiff_t {
                                    if (std::feof(stream) != 0) return 0;
                                    const std::size_t got = std::fread(block.data(), 1, block.size(), stream);
                                    return std::ferror(stream) != 0 ? -1 : static_cast<std::ptrdiff_t>(got);
                                  }};

std::atomic<const FileReader*> file_reader = &plain_reader;

constexpr std::string_view by_option = "; raise it with --max-bytes";

struct Limit {
  std::uint64_t bytes;
  std::string_view advice;

  void check(std::string_view name, std::uint64_t size) const {
    if (size > bytes) fail("{}: larger than the limit of {}{}", visible(name), size_text(bytes), advice);
  }
};

std::string read_all(std::FILE* stream, std::string_view name, Limit limit, std::size_t expected = 0) {
  limit.check(name, expected);
  std::string bytes;
  std::array<char, 1 << 16> block;
  try {
    bytes.reserve(expected);
    while (const std::ptrdiff_t got = file_reader.load()->read(stream, block)) {
      if (got < 0) cannot("read", name);
      const std::size_t size = bytes.size() + static_cast<std::size_t>(got);
      limit.check(name, size);
      // The usual limits are powers of two, which the room then never passes.
      if (size > bytes.capacity()) bytes.reserve(std::bit_ceil(std::max(size, block.size())));
      bytes.append(block.data(), static_cast<std::size_t>(got));
    }
  } catch (const std::bad_alloc&) {
    fail_for_memory(name, std::max(expected, bytes.size()));
  }
  return bytes;
}

std::string read_path(const std::string& path, Limit limit) {
  const File file(file_reader.load()->open(path.c_str()));
  if (!file) cannot("read", path);
  std::error_code unsized;
  const std::uintmax_t size = fs::file_size(path, unsized);
  return read_all(file.get(), path, limit, unsized ? 0 : size);
}

void write_directly(const std::string& path, std::string_view name, const std::function<void(std::FILE*)>& fill) {
  File file(std::fopen(path.c_str(), "wb"));
  if (!file) cannot("write", name);
  fill(file.get());
  if (std::fclose(file.release()) != 0) cannot("write", name);
}

}  // namespace

std::string read_file(const std::string& path, std::uint64_t max_bytes) {
  return read_path(path, {max_bytes, by_option});
}
std::string read_file(const std::string& path) { return read_path(path, {fixed_max_bytes}); }

std::string read_stream(std::FILE* stream, std::string_view name, std::uint64_t max_bytes) {
  return read_all(stream, name, {max_bytes, by_option});
}
std::string read_stream(std::FILE* stream, std::string_view name) { return read_all(stream, name, {fixed_max_bytes}); }

void fail_for_memory(std::string_view name, std::uint64_t size) {
  fail("{}: too large for the memory that is left, with {} MiB or more", visible(name), size >> 20);
}

void read_files_with(const FileReader* reader) { file_reader = reader != nullptr ? reader : &plain_reader; }

void write_stream(std::FILE* stream, std::string_view name, std::string_view bytes) {
  if (bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream) != bytes.size() || std::fflush(stream) != 0) {
    cannot("write", name);
  }
}

void write_file(const std::string& path, std::string_view bytes) {
  fill_file(path, [&](std::FILE* stream) { write_stream(stream, path, bytes); });
}

void fill_file(const std::string& path, const std::function<void(std::FILE*)>& fill) {
  std::error_code error;
  if (fs::is_other(fs::status(path, error))) {
    write_directly(path, path, fill);
    return;
  }
  // Renaming onto a symbolic link would replace the link, not the file that it names.
  const fs::path linked = fs::canonical(path, error);
  const std::string destination = error ? path : linked.string();
  const std::string temporary = temporary_name(destination);
  try {
    write_directly(temporary, path, fill);
    fs::rename(temporary, destination, error);
    if (error) cannot("write", path, error);
  } catch (...) {
    fs::remove(temporary, error);
    throw;
  }
}

void make_folder(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) cannot("create the folder", path, error);
}

std::string temporary_name(const std::string& path) {
  std::random_device entropy;
  return formatted("{}.{:08x}{:08x}.tmp", path, entropy(), entropy());
}

}  // namespace jostle

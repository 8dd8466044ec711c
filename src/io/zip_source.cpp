#include <algorithm>
#include <array>
#include <utility>

#include "base/limits.hpp"
#include "base/little_endian.hpp"
#include "io/deflate_source.hpp"

namespace heapsnap {
namespace {

// What file managers leave in a folder.
bool is_clutter(std::string_view name) {
  const std::string_view file = name.substr(name.find_last_of("/\\") + 1);
  return file.empty() || name.starts_with("__MACOSX/") || file.starts_with("._") ||
         file == ".DS_Store" || file == "Thumbs.db" || file == "desktop.ini";
}

// Goes by the header before each member, not by the directory at the end, so that a pipe will do.
// libarchive could, but neither PyPI nor Emscripten has it to build against.
class ZipSource : public DeflateSource {
 public:
  explicit ZipSource(ByteReader input)
      : DeflateSource(std::move(input), "ZIP archive", -MAX_WBITS) {}

 private:
  static constexpr std::size_t kHeaderBytes = 30;
  static constexpr std::uint32_t kSeeZip64 = 0xFFFFFFFF;

  struct Member {
    bool is_wanted = false;
    bool is_stored = false;
    bool is_zip64 = false;
    bool has_descriptor = false;  // the checksum and sizes follow the data
    std::uint64_t stored_bytes_left = 0;
    std::uint32_t checksum = 0;
    uLong actual_checksum = 0;
  };

  std::optional<std::size_t> unpack(std::span<char> buffer) override {
    if (!start_.empty()) {
      const std::size_t count = start_.copy(buffer.data(), buffer.size());
      start_.erase(0, count);
      return count;
    }
    if (!member_) {
      if (!start_member()) return std::nullopt;
      pass_over_if_record();
      return 0;
    }
    if (member_has_ended()) {
      finish_member();
      return 0;
    }
    const std::size_t count = read_member(buffer);
    if (member_->is_wanted) return count;
    ignored_bytes_ += count;
    if (ignored_bytes_ > kMaxHeaderBytes) refuse("it holds more than one file");
    return 0;
  }

  bool member_has_ended() const {
    return member_->is_stored ? member_->stored_bytes_left == 0 : stream_has_ended();
  }

  std::size_t read_member(std::span<char> buffer) {
    const std::size_t count = member_->is_stored ? copy_some(buffer) : inflate_some(buffer);
    member_->actual_checksum =
        crc32(member_->actual_checksum, reinterpret_cast<const Bytef*>(buffer.data()),
              static_cast<uInt>(count));
    return count;
  }

  // The record beside a captured snapshot shows only in its content: a snapshot may be a .json too.
  void pass_over_if_record() {
    if (!member_->is_wanted) return;
    std::array<char, 64> start{};
    std::size_t size = 0;
    while (size < start.size() && !member_has_ended()) {
      size += read_member(std::span(start).subspan(size));
    }
    const std::string_view text(start.data(), size);
    member_->is_wanted = text.find(R"("heapsnap-record")") == std::string_view::npos;
    if (!member_->is_wanted) return;
    if (std::exchange(has_file_, true)) refuse("it holds more than one file");
    start_ = text;
  }

  std::string_view ahead(std::size_t count) {
    const std::string_view bytes = input().peek(count);
    if (bytes.size() >= count) return bytes;
    input().skip(bytes.size());
    fail_cut_off();
  }

  [[noreturn]] static void refuse(const std::string& cause) {
    throw SourceError(InputError::Kind::unrecognized,
                      "cannot read this ZIP archive, as " + cause + "; unpack it first");
  }

  bool start_member() {
    if (has_ended_) return false;
    if (!ahead(4).starts_with("PK\x03\x04")) {
      pass_directory();
      return false;
    }
    const std::size_t name_size = little_endian<std::uint16_t>(ahead(kHeaderBytes), 26);
    const std::size_t extra_size = little_endian<std::uint16_t>(ahead(kHeaderBytes), 28);
    const std::string_view header = ahead(kHeaderBytes + name_size + extra_size);
    const std::string_view name = header.substr(kHeaderBytes, name_size);
    const auto flags = little_endian<std::uint16_t>(header, 6);
    const auto method = little_endian<std::uint16_t>(header, 8);
    Member member{.is_wanted = !is_clutter(name),
                  .is_stored = method == 0,
                  .has_descriptor = (flags & 8) != 0,
                  .stored_bytes_left = little_endian<std::uint32_t>(header, 18),
                  .checksum = little_endian<std::uint32_t>(header, 14)};
    read_zip64_field(header.substr(kHeaderBytes + name_size, extra_size), member);
    if ((flags & 1) != 0) refuse("it is encrypted");
    if (method != 0 && method != Z_DEFLATED) refuse("its compression is not Deflate");
    if (member.is_wanted && member.is_stored && member.has_descriptor &&
        member.stored_bytes_left == 0) {
      refuse("it does not say how long its file is");
    }
    input().skip(kHeaderBytes + name_size + extra_size);
    member_ = member;
    start_stream();
    return true;
  }

  static void read_zip64_field(std::string_view fields, Member& member) {
    while (fields.size() >= 4) {
      const std::string_view field = fields.substr(4, little_endian<std::uint16_t>(fields, 2));
      if (little_endian<std::uint16_t>(fields) == 1 && field.size() >= 16) {
        member.is_zip64 = true;
        if (member.stored_bytes_left == kSeeZip64) {
          member.stored_bytes_left = little_endian<std::uint64_t>(field, 8);
        }
      }
      fields.remove_prefix(4 + field.size());
    }
  }

  std::size_t copy_some(std::span<char> buffer) {
    const std::size_t count = ahead(1).copy(
        buffer.data(), std::min<std::uint64_t>(buffer.size(), member_->stored_bytes_left));
    input().skip(count);
    member_->stored_bytes_left -= count;
    return count;
  }

  void finish_member() {
    if (member_->has_descriptor) {
      if (ahead(4).starts_with("PK\x07\x08")) input().skip(4);
      const std::size_t size = member_->is_zip64 ? 20 : 12;
      member_->checksum = little_endian<std::uint32_t>(ahead(size));
      input().skip(size);
    }
    if (member_->checksum != member_->actual_checksum) fail_damaged("the checksum is wrong");
    member_.reset();
  }

  // All that the directory can tell us is that the archive is whole.
  void pass_directory() {
    constexpr std::size_t kEndRecordBytes = 22;
    while (!ahead(kEndRecordBytes).starts_with("PK\x05\x06")) input().skip(1);
    has_ended_ = true;
  }

  std::optional<Member> member_;
  std::string start_;  // of the wanted member, read but not yet given
  std::uint64_t ignored_bytes_ = 0;
  bool has_file_ = false;
  bool has_ended_ = false;
};

}  // namespace

std::unique_ptr<Source> zip_source(ByteReader input) {
  return std::make_unique<ZipSource>(std::move(input));
}

}  // namespace heapsnap

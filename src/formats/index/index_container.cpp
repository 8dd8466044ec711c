#include "formats/index/index_container.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <system_error>
#include <utility>

#define ZLIB_CONST
#include <zlib.h>

#include "io/atomic_file.hpp"

namespace heapsnap {
namespace {

static_assert(std::endian::native == std::endian::little,
              "columns are stored as they lie in memory");

constexpr std::size_t kIndexBlock = std::size_t{1} << 20;
constexpr std::uint32_t kMostSections = 4096;

struct IndexHeader {
  std::array<char, 8> magic;
  std::uint32_t version;
  std::uint32_t section_count;
  std::uint64_t file_size;
  std::uint32_t reserved;
  std::uint32_t checksum;  ///< of the bytes before it
};

struct IndexTableEntry {
  std::array<char, 20> tag;
  std::uint32_t item_size;
  std::uint64_t size;
};

static_assert(sizeof(IndexHeader) == 32 && sizeof(IndexTableEntry) == 32);

std::uint32_t checksum_of(std::string_view bytes) {
  return static_cast<std::uint32_t>(
      crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::uint64_t block_count(std::uint64_t size) {
  return size / kIndexBlock + (size % kIndexBlock != 0 ? 1 : 0);
}

template <class T>
std::string_view bytes_of(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

std::uint32_t header_checksum(const IndexHeader& header) {
  return checksum_of(bytes_of(header).substr(0, offsetof(IndexHeader, checksum)));
}

}  // namespace

void write_index_container(const std::filesystem::path& path,
                           std::span<const IndexSection> sections, Task& task) {
  std::string table;
  std::vector<std::string_view> blocks;
  std::uint64_t content_size = 0;
  for (const IndexSection& section : sections) {
    IndexTableEntry entry{{}, section.item_size, section.bytes.size()};
    section.tag.copy(entry.tag.data(), entry.tag.size());
    table += bytes_of(entry);
    for (std::size_t at = 0; at < section.bytes.size(); at += kIndexBlock) {
      blocks.push_back(section.bytes.substr(at, kIndexBlock));
    }
    content_size += section.bytes.size();
  }
  table += bytes_of(checksum_of(table));
  std::vector<std::uint32_t> checksums(blocks.size());
  task.begin("saving", content_size);
  task.for_each(blocks.size(), [&](std::size_t block) {
    task.poll();
    checksums[block] = checksum_of(blocks[block]);
  });
  for (const std::uint32_t checksum : checksums) table += bytes_of(checksum);

  IndexHeader header{{},
                     kIndexVersion,
                     static_cast<std::uint32_t>(sections.size()),
                     sizeof(IndexHeader) + table.size() + content_size,
                     0,
                     0};
  kIndexMagic.copy(header.magic.data(), header.magic.size());
  header.checksum = header_checksum(header);
  AtomicFile file(path);
  file.write(bytes_of(header));
  file.write(table);
  for (const std::string_view block : blocks) {
    task.poll();
    file.write(block);
    task.advance(block.size());
  }
  file.commit();
}

IndexContainer::IndexContainer(system::File file, std::string name, Task& task)
    : name_(std::move(name)), file_(std::move(file)), size_(file_->size().value_or(0)) {
  open(task);
}

IndexContainer::IndexContainer(ByteReader& reader) : name_(reader.file()) {
  do {
    bytes_.resize(2 * size_ + 4096);
    size_ += reader.read({bytes_.data() + size_, bytes_.size() - size_});
  } while (size_ == bytes_.size());
  bytes_.resize(size_);
  open(reader.task());
}

void IndexContainer::open(Task& task) {
  IndexHeader header{};
  read_exactly(0, {reinterpret_cast<char*>(&header), sizeof header});
  // A later version may lay its header out differently.
  if (header.version <= kIndexVersion && header.checksum != header_checksum(header)) {
    throw InputError(InputError::Kind::malformed, {name_, "", 0}, "the index's header is damaged");
  }
  if (header.version != kIndexVersion) {
    throw InputError(InputError::Kind::unrecognized, {name_, "", offsetof(IndexHeader, version)},
                     "this index has format version " + std::to_string(header.version) +
                         ", and needs a newer heapsnap; this one reads version " +
                         std::to_string(kIndexVersion));
  }
  if (size_ < header.file_size) {
    throw InputError(InputError::Kind::truncated, {name_, "", size_},
                     "the index is cut off here: " + std::to_string(header.file_size - size_) +
                         " of its " + std::to_string(header.file_size) + " bytes are missing");
  }
  if (const std::uint64_t end = read_table(header.section_count); end != size_) {
    throw InputError(InputError::Kind::malformed, {name_, "", std::min(end, size_)},
                     "the index's sections do not end where the file does");
  }

  std::vector<std::pair<const std::string*, std::size_t>> blocks;
  for (const auto& [tag, entry] : entries_) {
    for (std::size_t block = 0; block < block_count(entry.size); ++block)
      blocks.emplace_back(&tag, block);
  }
  task.begin("checking", size_);
  const std::size_t shares = std::min<std::size_t>(task.threads(), blocks.size());
  task.for_each(shares, [&](std::size_t share) {
    std::vector<char> buffer(std::min<std::uint64_t>(kIndexBlock, size_));
    for (std::size_t i = share * blocks.size() / shares; i < (share + 1) * blocks.size() / shares;
         ++i) {
      task.poll();
      read_block(*blocks[i].first, blocks[i].second, buffer.data());
      task.advance(kIndexBlock);
    }
  });
}

// Returns where the last section ends.
std::uint64_t IndexContainer::read_table(std::uint32_t section_count) {
  const auto damaged = [&] {
    return InputError(InputError::Kind::malformed, {name_, "", sizeof(IndexHeader)},
                      "the index's table of sections is damaged");
  };
  if (section_count > kMostSections) throw damaged();
  std::string table(section_count * sizeof(IndexTableEntry) + sizeof(std::uint32_t), '\0');
  read_exactly(sizeof(IndexHeader), table);
  const std::string_view rows =
      std::string_view(table).substr(0, table.size() - sizeof(std::uint32_t));
  if (!table.ends_with(bytes_of(checksum_of(rows)))) throw damaged();

  std::uint64_t content_size = 0;
  std::size_t checksum_count = 0;
  for (std::size_t at = 0; at < rows.size(); at += sizeof(IndexTableEntry)) {
    IndexTableEntry row{};
    std::memcpy(&row, &rows[at], sizeof row);
    const std::string tag(row.tag.begin(), std::ranges::find(row.tag, '\0'));
    if (row.size > size_ - content_size || row.item_size == 0 || row.size % row.item_size != 0 ||
        !entries_.try_emplace(tag, Entry{content_size, row.size, row.item_size, checksum_count})
             .second) {
      throw damaged();
    }
    content_size += row.size;
    checksum_count += block_count(row.size);
  }
  checksums_.resize(checksum_count);
  const std::span checksum_bytes(reinterpret_cast<char*>(checksums_.data()),
                                 sizeof(std::uint32_t) * checksum_count);
  read_exactly(sizeof(IndexHeader) + table.size(), checksum_bytes);
  const std::uint64_t content_start = sizeof(IndexHeader) + table.size() + checksum_bytes.size();
  for (auto& [tag, entry] : entries_) entry.offset += content_start;
  return content_start + content_size;
}

const IndexContainer::Entry& IndexContainer::entry(const std::string& tag) const {
  if (!has(tag))
    throw InputError(InputError::Kind::malformed, {name_},
                     "the index has no section \"" + tag + "\"");
  return entries_.at(tag);
}

void IndexContainer::read(const std::string& tag, char* bytes, Task& task) const {
  task.for_each(block_count(entry(tag).size), [&](std::size_t block) {
    task.poll();
    read_block(tag, block, bytes + block * kIndexBlock);
  });
}

void IndexContainer::read_block(const std::string& tag, std::size_t block, char* bytes) const {
  const Entry& section = entries_.at(tag);
  const std::uint64_t offset = section.offset + block * kIndexBlock;
  const std::size_t size = std::min<std::uint64_t>(kIndexBlock, section.size - block * kIndexBlock);
  read_exactly(offset, {bytes, size}, tag);
  if (checksum_of({bytes, size}) != checksums_[section.first_checksum + block]) {
    throw InputError(InputError::Kind::malformed, {name_, tag, offset},
                     "the index is damaged: the " + std::to_string(size) +
                         " bytes from here do not match their checksum");
  }
}

void IndexContainer::read_exactly(std::uint64_t offset, std::span<char> bytes,
                                  const std::string& tag) const {
  std::size_t count = 0;
  try {
    count = file_ ? file_->read_at(offset, bytes)
                  : std::string_view(bytes_.data(), size_)
                        .copy(bytes.data(), bytes.size(), std::min(offset, size_));
  } catch (const std::system_error& error) {
    throw InputError(InputError::Kind::unreadable, {name_, tag, offset},
                     "cannot read: " + error.code().message());
  }
  if (count < bytes.size()) {
    throw InputError(InputError::Kind::truncated, {name_, tag, offset + count},
                     "the index is cut off here");
  }
}

void IndexContainer::fail(const std::string& tag, std::string cause) const {
  throw InputError(InputError::Kind::malformed, {name_, tag, entry(tag).offset}, std::move(cause));
}

}  // namespace heapsnap

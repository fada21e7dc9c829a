#include "input/file_system.hpp"

#include <algorithm>
#include <system_error>

#include <fmt/format.h>

#include "base/text.hpp"

namespace scree {
namespace {

namespace fs = std::filesystem;

std::string describeSize(std::size_t bytes) {
    constexpr std::size_t kMegabyte = std::size_t{1} << 20;
    return bytes % kMegabyte == 0 ? fmt::format("{} MB", bytes / kMegabyte)
                                  : fmt::format("{} bytes", bytes);
}

/// `folder / name`, or else the one entry of the folder that differs from it only in case.
fs::path entryInAnyCase(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    const std::string wanted = foldCase(os::utf8Of(name));
    fs::path match;
    int matches = 0;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
        if (foldCase(os::utf8Of(entry->path().filename())) != wanted) continue;
        match = entry->path().filename();
        ++matches;
    }
    return folder / (matches == 1 ? match : name);
}

fs::path fileToReplace(const fs::path& file) {
    os::refuseAllButFiles(file);
    return os::followLinks(file);
}

enum class IfLonger : std::uint8_t { Refuse, Cut };

Result<std::string> readUpTo(const fs::path& file, std::size_t most, IfLonger ifLonger) {
    std::string bytes;
    const Status read = onFile(file, [&] {
        const os::File input = os::File::toRead(file);
        const std::uint64_t size = input.size();
        if (size > most && ifLonger == IfLonger::Refuse)
            throw std::runtime_error(describeTooLarge(size, most));
        bytes.resize(static_cast<std::size_t>(std::min<std::uint64_t>(size, most)));
        bytes.resize(input.read(0, std::as_writable_bytes(std::span(bytes))));
    });
    if (!read) return read.error();
    return bytes;
}

}  // namespace

std::string describeTooLarge(std::uint64_t bytes, std::size_t limit) {
    return fmt::format("is too large: it has {} bytes, and the limit is {}", bytes,
                       describeSize(limit));
}

Result<std::string> readFile(const fs::path& file, std::size_t maxBytes) {
    return readUpTo(file, maxBytes, IfLonger::Refuse);
}

Result<std::string> readFileStart(const fs::path& file, std::size_t count) {
    return readUpTo(file, count, IfLonger::Cut);
}

Replacement::Replacement(const fs::path& file)
    : target_(fileToReplace(file)), folder_(target_, true) {
    // Opening it to write refuses a read-only file, whose protection a rename would get past.
    const os::File old = folder_.open(os::utf8Of(target_.filename()), true);
    if (old && old.lockedByAnother())
        throw std::runtime_error("is in use by another program or stream");
    draft_ = folder_.createDraft(draftName_, old);
}

void Replacement::append(std::span<const std::byte> bytes) {
    draft_.write(size_, bytes);
    size_ += bytes.size();
}

void Replacement::publish() {
    os::File none;
    folder_.publish(draft_, draftName_, os::utf8Of(target_.filename()), none);
}

void Replacement::discard() const {
    if (!draftName_.empty()) folder_.remove(draftName_);
}

Status replaceFile(const fs::path& file, std::span<const std::byte> bytes) {
    return onFile(file, [&] {
        Replacement replacement(file);
        replacement.append(bytes);
        replacement.publish();
    });
}

fs::path locateFile(const fs::path& folder, std::string_view written) {
    std::string portable(written);
    std::ranges::replace(portable, '\\', '/');
#ifdef SCREE_FUZZING
    // A fuzzer's inputs stay among the files that its target has made.
    portable = os::utf8Of(os::pathOf(portable).filename());
    if (portable == "..") portable.clear();
#endif
    fs::path located = folder;
    for (const fs::path& name : os::pathOf(portable)) located = entryInAnyCase(located, name);
    return located;
}

}  // namespace scree

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include <scree/types.hpp>

#include "base/footprint.hpp"
#include "base/recycled.hpp"

namespace scree {

/// Versions of a large collection, as copy-on-write pages of 64 items. The owner notes the key of
/// each item that changes, so that taking or restoring a version costs only what changed.
template <class Item>
class History {
    static constexpr int kPageShift = 6;
    static constexpr std::uint64_t kPageSize = 1 << kPageShift;
    using Page = std::array<std::shared_ptr<const Item>, kPageSize>;
    using Entry = std::pair<std::uint64_t, std::shared_ptr<Page>>;
    using Pages = std::vector<Entry>;  ///< In order of page number. A Version's pages never change.

public:
    using Version = std::shared_ptr<const Pages>;

    /// Limits the cost of file(): a page takes 1 KB, and inserting one shifts all that follow it.
    static constexpr std::size_t kMostFiledPages = 8192;

    /// Whether file() has any effect, which it does until start() or forget().
    bool filing() const { return !started() && !forgotten_; }
    /// Stores an item ahead of the first version, so that taking that version need not visit it. A
    /// null item removes the key. Past kMostFiledPages it gives up, and calls forget().
    void file(std::uint64_t key, std::shared_ptr<const Item> item) {
        if (!filing()) return;
        auto entry = std::ranges::lower_bound(filed_, key >> kPageShift, {}, &Entry::first);
        if (entry == filed_.end() || entry->first != key >> kPageShift) {
            if (!item) return;
            if (filed_.size() == kMostFiledPages) return forget();
            entry = filed_.emplace(entry, key >> kPageShift, recycled::makeShared<Page>());
        }
        Page& page = *entry->second;
        const bool lost = std::exchange(page[key % kPageSize], std::move(item)) != nullptr;
        if (lost && blank(page)) filed_.erase(entry);
    }

    /// Makes note() take effect. The owner must next note every item that is not filed.
    void start() { current_ = std::make_shared<const Pages>(std::exchange(filed_, {})); }
    bool started() const { return current_ != nullptr; }
    /// Releases every item. Call start() before taking another version.
    void forget() {
        *this = {};
        forgotten_ = true;
    }

    void note(std::uint64_t key) {
        if (!started()) return;
        if (changed_.size() == changed_.capacity() && changed_.size() >= 1024) {
            sortChanged();
            changed_.reserve(2 * changed_.size());
        }
        changed_.push_back(key);
    }

    /// `capture(key)` returns an item as it is now, or null if there is none.
    template <class Capture>
    Version take(const Capture& capture) {
        if (changed_.empty()) return current_;
        sortChanged();
        Pages pages;
        pages.reserve(current_->size());
        auto old = current_->begin();
        for (auto key = changed_.begin(); key != changed_.end();) {
            const std::uint64_t number = *key >> kPageShift;
            while (old != current_->end() && old->first < number) pages.push_back(*old++);
            const bool existed = old != current_->end() && old->first == number;
            auto page = existed ? std::make_shared<Page>(*old++->second) : std::make_shared<Page>();
            for (; key != changed_.end() && *key >> kPageShift == number; ++key) {
                (*page)[*key % kPageSize] = capture(*key);
            }
            if (!blank(*page)) pages.emplace_back(number, std::move(page));
        }
        pages.insert(pages.end(), old, current_->end());
        changed_.clear();
        return current_ = std::make_shared<const Pages>(std::move(pages));
    }

    /// Calls `apply(key, item)` for each key that may differ in `version`, with null if absent.
    template <class Apply>
    void restore(const Version& version, const Apply& apply) {
        if (version != current_) {
            noteDifferences(*current_, *version);
            noteDifferences(*version, *current_);
        }
        sortChanged();
        for (const std::uint64_t key : std::exchange(changed_, {})) {
            const Page* page = find(*version, key >> kPageShift);
            apply(key, page != nullptr ? (*page)[key % kPageSize] : nullptr);
        }
        changed_.clear();
        current_ = version;
    }

    /// Returns the bytes that `version` does not share with `other`, which may be null.
    /// `weigh(item, counterpart)` gives the bytes that an item points to. The second may be null.
    template <class Weigh>
    static std::size_t bytesApart(const Version& version, const Version& other,
                                  const Weigh& weigh) {
        if (version == other) return 0;
        std::size_t bytes = sharedFootprint<Pages>() + footprintOf(*version);
        for (const auto& [number, page] : *version) {
            const Page* theirs = other ? find(*other, number) : nullptr;
            if (theirs == page.get()) continue;
            bytes += sharedFootprint<Page>();
            for (std::size_t slot = 0; slot < kPageSize; ++slot) {
                const Item* item = (*page)[slot].get();
                const Item* counterpart = theirs != nullptr ? (*theirs)[slot].get() : nullptr;
                if (item != nullptr && item != counterpart)
                    bytes += sharedFootprint<Item>() + weigh(*item, counterpart);
            }
        }
        return bytes;
    }

private:
    static bool blank(const Page& page) {
        return std::ranges::all_of(page, [](const auto& item) { return item == nullptr; });
    }

    static const Page* find(const Pages& pages, std::uint64_t number) {
        const auto found = std::ranges::lower_bound(pages, number, {}, &Entry::first);
        return found != pages.end() && found->first == number ? found->second.get() : nullptr;
    }

    /// Notes the items of `pages` that `others` does not share.
    void noteDifferences(const Pages& pages, const Pages& others) {
        for (const auto& [number, page] : pages) {
            const Page* other = find(others, number);
            for (std::size_t slot = 0; other != page.get() && slot < kPageSize; ++slot) {
                if ((*page)[slot] && (other == nullptr || (*other)[slot] != (*page)[slot])) {
                    changed_.push_back(number << kPageShift | slot);
                }
            }
        }
    }

    void sortChanged() {
        std::ranges::sort(changed_);
        changed_.erase(std::unique(changed_.begin(), changed_.end()), changed_.end());
    }

    Pages filed_;
    bool forgotten_ = false;
    Version current_;
    recycled::Vector<std::uint64_t> changed_;  ///< Since `current_`.
};

/// A key for a History, in which a square of 8 × 8 points is a page. Coordinates are within ±2²⁷.
constexpr std::uint64_t historyKey(Point point) {
    const auto x = static_cast<std::uint64_t>(point.x) + (1 << 27);
    const auto y = static_cast<std::uint64_t>(point.y) + (1 << 27);
    return y >> 3 << 32 | x >> 3 << 6 | (y & 7) << 3 | (x & 7);
}

constexpr Point pointOfKey(std::uint64_t key) {
    const auto x = static_cast<int>((key & 0xffffffff) >> 6 << 3 | (key & 7));
    const auto y = static_cast<int>(key >> 32 << 3 | (key >> 3 & 7));
    return {x - (1 << 27), y - (1 << 27)};
}

}  // namespace scree

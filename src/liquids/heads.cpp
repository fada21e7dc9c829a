// The pressure in connected liquid. Each run takes it from the nearest open surface; sealed liquid
// takes it from its own highest point.
#include <numeric>

#include "base/sorting.hpp"
#include "liquids/runs.hpp"

namespace scree {
namespace {

class HeadFinder {
public:
    explicit HeadFinder(LiquidRuns& liquid)
        : liquid_(liquid),
          firstContact_(liquid.size() + 1),
          contacts_(2 * liquid.links.size()),
          reached_(liquid.size()) {
        for (const Link& link : liquid.links) {
            ++firstContact_[link.a];
            ++firstContact_[link.b];
        }
        std::partial_sum(firstContact_.begin(), firstContact_.end(), firstContact_.begin());
        for (const Link& link : liquid.links) {
            contacts_[--firstContact_[link.a]] = {link.b, link.first};
            contacts_[--firstContact_[link.b]] = {link.a, link.first};
        }
    }

    bool reached(int run) const { return reached_[run]; }

    /// Sets the pressure at height `y` of a run, and so in all the runs stacked with it.
    void reach(int run, int y, std::int64_t pressure) {
        recycled::Vector<Run>& runs = liquid_.runs;
        const recycled::Vector<Span>& spans = liquid_.spans;
        std::int64_t head = pressure - std::int64_t{y - spans[run].first} * runs[run].weight;
        for (; runs[run].cap == Cap::Liquid; --run) head -= weightOf(run - 1);
        head = std::max<std::int64_t>(head, 0);
        do {
            runs[run].head = head;
            head += weightOf(run);
            reached_[run] = true;
            queue_.push_back(run);
            ++run;
        } while (run < liquid_.size() && runs[run].cap == Cap::Liquid);
    }

    void spread() {
        for (; done_ < queue_.size(); ++done_) {
            const int run = queue_[done_];
            for (int index = firstContact_[run]; index < firstContact_[run + 1]; ++index) {
                const auto [other, y] = contacts_[index];
                if (reached_[other]) continue;
                const std::int64_t depth = y - liquid_.spans[run].first;
                reach(other, y, liquid_.runs[run].head + depth * liquid_.runs[run].weight);
            }
        }
    }

private:
    struct Contact {
        int run;
        int y;
    };

    std::int64_t weightOf(int run) const {
        return std::int64_t{liquid_.spans[run].length()} * liquid_.runs[run].weight;
    }

    LiquidRuns& liquid_;
    recycled::Vector<int> firstContact_;
    recycled::Vector<Contact> contacts_;
    recycled::Vector<bool> reached_;
    recycled::Vector<int> queue_;
    std::size_t done_ = 0;
};

}  // namespace

void LiquidRuns::findHeads() {
    HeadFinder finder(*this);
    for (int run = 0; run < size(); ++run) {
        if (runs[run].cap == Cap::Open) finder.reach(run, spans[run].first, 0);
    }
    finder.spread();

    recycled::Vector<int> sealed;
    for (int run = 0; run < size(); ++run) {
        runs[run].sealed = !finder.reached(run);
        if (runs[run].sealed) sealed.push_back(run);
    }
    stableSort(sealed, {}, [&](int run) { return spans[run].first; });
    for (const int run : sealed) {
        if (finder.reached(run)) continue;
        finder.reach(run, spans[run].first, 0);
        finder.spread();
    }
}

}  // namespace scree

#pragma once

namespace indt {

/// When a meta-model's outer rate cools down, and when its learning ends. It counts epochs and never seconds, so one
/// seed gives one result on a fast machine and on a slow one.
class MetaSchedule {
public:
    /// Cools over all the epochs up to `last`.
    static MetaSchedule fixed(int last);
    /// Keeps the full rate for as long as the wrong nodes keep growing fewer, and then cools. Ends by `ceiling`.
    static MetaSchedule whileGaining(int first, int ceiling);

    /// Takes the share of the nodes that the steps make exact at this epoch.
    void record(int epoch, double exactShare);

    /// From 0, at the full rate, to 1 at the end.
    double cooling(int epoch) const;
    /// If nothing more is gained.
    int lastEpoch() const { return last_; }

private:
    MetaSchedule() = default;
    void waitFrom(int epoch);

    int first_ = 0;
    int ceiling_ = 0;
    int coolsFrom_ = 0;
    int last_ = 0;
    double wrongShare_ = 1; ///< at the last gain
};

} // namespace indt

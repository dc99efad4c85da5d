#pragma once

#include "views/segment_table.h"
#include "workflow/scoring.h"

namespace indt {

/// What comes of flagging every held-out row whose probability of one class is at least this. Sums are of weights.
struct CutOff {
    double probability = 0;
    double hits = 0;
    double falseAlarms = 0;

    double flagged() const { return hits + falseAlarms; }
    double precision() const { return hits / flagged(); }
};

/// How a model does on its held-out rows.
struct Judgement {
    std::shared_ptr<const TrainedForest> forest;
    ScoreSheet sheet;
    std::vector<std::string> caveats;
    /// The class that the cut-offs and bands set against all others. None for values.
    std::optional<std::size_t> label;
    /// By falling probability, so the last flags every row. Empty unless some rows have the class and some have not.
    std::vector<CutOff> cutOffs;
    std::vector<Band> bands; ///< by rising answer
    SegmentTable segments;

    double recallOf(const CutOff& cutOff) const { return cutOff.hits / cutOffs.back().hits; }
    double falseAlarmRateOf(const CutOff& cutOff) const { return cutOff.falseAlarms / cutOffs.back().falseAlarms; }
    double flaggedShareOf(const CutOff& cutOff) const { return cutOff.flagged() / cutOffs.back().flagged(); }
    double liftOf(const CutOff& cutOff) const { return cutOff.precision() / cutOffs.back().precision(); }

    /// Of flagging the rows whose probability is above a threshold. Without one, those that the model itself answers
    /// with the class.
    CutOff cutOffAt(std::optional<double> threshold) const;
    /// With two classes in their own order, and otherwise the others and then the class.
    std::vector<double> confusionOf(const CutOff& cutOff) const;
    /// Flagged rows, precision, recall, lift, and the cost if the model has costs.
    TextTable figuresOf(const CutOff& cutOff) const;
};

/// Judges the run's original trees. By default the class is the one of interest, or else the first.
Judgement judge(const Run& run, std::optional<std::size_t> label = {}, int threads = 0, const JobControl& control = {});

} // namespace indt

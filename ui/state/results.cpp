#include "state/results.h"

namespace indt::ui {

std::shared_ptr<const Curves> curvesOf(std::shared_ptr<const History> history, const FitOptions& options) {
    std::vector<ForestPoint> forest = summarise(*history, plottedPoints);
    return std::make_shared<const Curves>(Curves{options, std::move(history), std::move(forest)});
}

QString nameOf(ResultKind kind) {
    return std::array{"forest", "generated forest", "small tree"}[static_cast<std::size_t>(kind)];
}

QString namesOf(const ResultKinds& kinds) {
    QString names;
    for (const ResultKind kind : kinds) {
        const char* joint = kind == kinds.back() ? " and the " : ", the ";
        names += (names.isEmpty() ? "the " : joint) + nameOf(kind);
    }
    return names;
}

Result resultOf(const Run& run, const JobControl& control) {
    return {run, evaluate(run, control), run.fit ? curvesOf({run.fit, &run.fit->history}, run.fit->options) : nullptr};
}

Result resultOf(Provenance search) {
    Result result = resultOf(search.induction->runOf(search.induction->trees[search.chosenTree]));
    result.provenance = std::move(search);
    return result;
}

ResultKinds ResultList::made() const {
    ResultKinds kinds;
    for (std::size_t kind = 0; kind < results_.size(); ++kind)
        if (results_[kind].run.forest)
            kinds.push_back(static_cast<ResultKind>(kind));
    return kinds;
}

ResultKinds ResultList::unsaved() const {
    ResultKinds kinds = made();
    std::erase_if(kinds, [this](ResultKind kind) { return (*this)[kind].saved; });
    return kinds;
}

bool ResultList::isWorthAsking(ResultKind kind) const {
    constexpr double slowSearchSeconds = 30; // the usual search takes a third of that, and is meant to be repeated
    const Result& result = (*this)[kind];
    const auto& search = result.provenance.induction;
    return result.hasUnsavedNetworks() || (!result.saved && search && search->seconds > slowSearchSeconds);
}

void ResultList::markSaved(const Result& saved) {
    for (Result& result : results_)
        result.saved |= result.edition == saved.edition;
}

} // namespace indt::ui

#include "workflow/meta_credit.h"

#include "base/text.h"

namespace indt {
namespace {

std::string percentOfNodes(std::size_t nodes, const MetaCredit& credit) {
    return percentText(static_cast<double>(nodes) / static_cast<double>(credit.nodes));
}

std::string pageNoun(const MetaCredit& credit) {
    return credit.pagesAreTrees ? "tree" : "page";
}

std::string trainedOnText(const MetaCredit& credit) {
    return countText(credit.pagesTrainedOn) + " of " + counted(credit.pages, pageNoun(credit));
}

} // namespace

std::optional<MetaCredit> metaCreditOf(const Run& run, const Exactness& exact) {
    if (!run.fit || !run.fit->model->meta)
        return std::nullopt;
    const Fit& fit = *run.fit;
    MetaCredit credit{.steps = fit.model->meta->steps,
                      .nodes = nodeCount(run.forest->trees),
                      .bySteps = fit.options.recipe == Recipe::Paper ? exact.nodes : fit.beforeSolve.nodes,
                      .pages = fit.model->pages(),
                      .pagesTrainedOn = fit.pagesTrainedOn,
                      .pagesAreTrees = fit.model->pages() <= fit.model->size()};
    if (fit.afterSolve || fit.pagesTrainedOn == 0)
        credit.bySolve = std::max(fit.afterSolve.value_or(exact).nodes, credit.bySteps) - credit.bySteps;
    return credit;
}

TextTable tableOf(const MetaCredit& credit) {
    const auto nodesText = [&](std::size_t nodes, const char* noun) {
        return nodes == 0 ? "none" : counted(nodes, noun) + ", " + percentOfNodes(nodes, credit);
    };
    return {
        {"by the " + (credit.steps == 1 ? "step" : counted(credit.steps, "step")), nodesText(credit.bySteps, "node")},
        {"by the solve", credit.bySolve ? nodesText(*credit.bySolve, "more node") : "not recorded"},
        {"trained on alone", trainedOnText(credit)}};
}

std::string describe(const MetaCredit& credit) {
    std::string text = (credit.steps == 1 ? "One step" : "The " + counted(credit.steps, "step")) + " alone made " +
                       percentOfNodes(credit.bySteps, credit) + " of the nodes exact";
    if (credit.bySolve.value_or(0) > 0)
        text += ", and the solve " + percentOfNodes(credit.bySolve.value_or(0), credit) + " more";
    return text + ". " + (credit.pagesTrainedOn == 0 ? "No " + pageNoun(credit) : "Then " + trainedOnText(credit)) +
           " trained on alone.";
}

} // namespace indt

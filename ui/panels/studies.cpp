#include "panels/detail_panels.h"

#include "base/text.h"
#include "data/limits.h"
#include "panels/study_panel.h"

namespace indt::ui {

QWidget* makeAdaptPanel(Document& document, Viewer& viewer) {
    auto* panel = new StudyPanel(
        document,
        "Grow trees that the meta-model has never seen, and adapt to each. As many steps from the same model before it "
        "learned, and from a random start, show what the learning adds.",
        makeSpin({"adaptTrees", "New trees", "How many new trees to grow."}, 1, limits::trees, 20),
        {"adapt", "Adapt", "Grow the trees and adapt to them."}, [&document](int trees, std::uint64_t seed) {
            document.adapt({trees, seed, {}, document.settings().threads});
        });
    QPushButton* learnMore =
        makeButton({"learnMore", QString("Learn from %1 extra trees, and adapt").arg(enoughExtraTrees),
                    "Fit the meta-model again, with more trees grown like the forest's. The present "
                    "fit stays on the Experiments tab."});
    panel->addAlternative(learnMore, [&document](int trees, std::uint64_t seed) {
        document.learnMoreAndAdapt({trees, seed, {}, document.settings().threads});
    });
    QSpinBox* tree = makeSpin({"adaptedTree", "New tree", "Which of the new trees to show."}, 1, 1, 1);
    const auto showButton = [&](const Naming& naming, Attempt Adaptation::*attempt, const char* title) {
        QPushButton* button = makeButton(naming);
        QObject::connect(button, &QPushButton::clicked, panel, [=, &document, &viewer] {
            const auto number = static_cast<std::size_t>(tree->value());
            viewer.showGuest(
                [=, found = document.result().adaptation, forest = document.run().forest](const JobControl&) {
                    return TreePair{{forest},
                                    PairKind::Reconstruction,
                                    {found->trees[number - 1], (*found.*attempt).decoded[number - 1]},
                                    {"New tree " + std::to_string(number), title}};
                });
        });
        return button;
    };
    panel->setFollowUps(
        {makeLabel("Show new tree"), tree,
         showButton({"showAdapted", "from the meta-model", "Show it beside what the meta-model reached."},
                    &Adaptation::meta, "From the meta-model"),
         showButton({"showScratch", "from a random start", "Show it beside what a random start reached."},
                    &Adaptation::scratch, "From a random start"),
         nullptr});
    QObject::connect(&document, &Document::resultsChanged, panel, [=, &document] {
        const auto& found = document.result().adaptation;
        learnMore->setVisible(learnedFromFewTrees(document.run()));
        tree->setMaximum(found ? static_cast<int>(found->trees.size()) : 1);
        panel->showFindings(found ? reportOf(*found) : Report());
    });
    return panel;
}

QWidget* makeGeneratePanel(Document& document) {
    auto* panel =
        new StudyPanel(document,
                       shown("New trees from codes near these, each relabelled and the best of " +
                             countText(GenerateOptions().candidates) + " by training score."),
                       makeSpin({"generateTrees", "Trees", "How many trees to generate."}, 1, limits::trees, 100),
                       {"generate", "Generate", "Generate a forest."}, [&document](int trees, std::uint64_t seed) {
                           document.generate({.trees = trees, .seed = seed, .threads = document.settings().threads});
                       });
    QPushButton* open = makeButton({"openGenerated", "Open the generated forest",
                                    "View, save, export or fit it like any other. You can come back."});
    panel->stack();
    panel->setFollowUps({open, nullptr});
    QObject::connect(open, &QPushButton::clicked, panel, [&document] { document.show(ResultKind::Generated); });
    QObject::connect(&document, &Document::resultsChanged, panel, [=, &document] {
        const Provenance& made = document.results()[ResultKind::Generated].provenance;
        panel->showFindings(made.source.lock() == document.run().forest ? made.report : Report());
    });
    return panel;
}

} // namespace indt::ui

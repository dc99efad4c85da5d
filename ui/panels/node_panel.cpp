#include "panels/detail_panels.h"

#include "base/text.h"
#include "diagram/node_text.h"
#include "implicit/coordinates.h"
#include "look/glossary.h"
#include "look/widgets.h"
#include "plots/bar_list.h"
#include "plots/histogram_view.h"
#include "plots/network_view.h"
#include "tree/wording.h"

#include <QTextBlock>
#include <QTextBrowser>

namespace indt::ui {
namespace {

QString factsMarkup(const NodeDetails& details) {
    const TreePair& pair = *details.pair;
    const NodePair& node = details.node;
    QString markup = "<b>" + headlineOf(pair, node).toHtmlEscaped() + "</b><table cellspacing=0 cellpadding=1>";
    const auto add = [&](const std::string& name, const std::string& value) {
        markup += "<tr><td style='padding-right:8px; white-space:pre'><i>" + shown(name).toHtmlEscaped() +
                  "</i></td><td style='white-space:pre-wrap'>" + shown(value).toHtmlEscaped() + "</td></tr>";
    };
    for (const Side side : sides)
        if (const Node* own = pair.nodeOf(node, side); side == Original || pair.kind != PairKind::Alone)
            add(pair.titles[side],
                own != nullptr ? describeInFull(pair.schema(), *own, pair.digitsAt(node)) : "no such node");
    std::string rows = describeCounts(pair.schema(), node.counts[Original], rowNoun(pair.scope));
    if (node.counts[Original].rows != node.counts[Reconstructed].rows)
        rows += ", and " + countText(node.counts[Reconstructed].rows) + " in the second tree";
    add("Reached by", rows + (node.rerouted > 0 ? "; " + countText(node.rerouted) + " rerouted here" : ""));
    add("Coordinate", coordinateText(pair.coordinates(), node.index, pair.coordinateDepth()));
    if (const Node* first = pair.nodeOf(node, Original); first != nullptr && first->gain > 0)
        add("Gain", roundedText(first->gain, 4));
    if (details.loss)
        add("Loss", roundedText(*details.loss, 4));
    add("Path", details.path.empty() ? "the root" : joined(details.path, " and "));
    return markup + "</table>";
}

} // namespace

QWidget* makeNetworkPanel(const Viewer& viewer) {
    auto* view = new NetworkView;
    QObject::connect(&viewer, &Viewer::detailsChanged, view, [view, &viewer] { view->setDetails(viewer.details()); });
    return view;
}

QWidget* makeNodePanel(const Viewer& viewer) {
    auto* facts = named(new QTextBrowser, {"nodeFacts", "The selected node", ""});
    facts->setFrameShape(QFrame::NoFrame);
    explainOnHover(*facts->viewport(),
                   [facts](QPoint at) { return explanationOf(facts->cursorForPosition(at).block().text()); });
    auto* features = new BarList("featureProbabilities", "Feature network");
    auto* classes = new BarList("classProbabilities", "Leaf network");
    auto* histogram = new HistogramView;
    QScrollArea* networks = scrolling(holding(inColumn({features, classes, nullptr})));
    networks->setMinimumWidth(200);
    QHBoxLayout* row = inRow({facts, networks, histogram});
    row->setContentsMargins(4, 4, 4, 4);
    for (const auto& [item, stretch] : {std::pair{0, 4}, {1, 2}, {2, 4}})
        row->setStretch(item, stretch);
    QWidget* panel = holding(row);

    QObject::connect(&viewer, &Viewer::detailsChanged, panel, [=, &viewer] {
        const auto& details = viewer.details();
        facts->setHtml(details ? factsMarkup(*details) : "");
        networks->setVisible(details && !details->featureProbabilities.empty());
        features->setShares(details ? details->featureProbabilities : std::vector<NamedShare>());
        classes->setShares(details ? details->classProbabilities : std::vector<NamedShare>());
        const Node* decoded = details ? details->pair->nodeOf(details->node, Reconstructed) : nullptr;
        classes->setAccessibleName(decoded != nullptr && decoded->isLeaf() ? "Leaf network"
                                                                           : "Leaf network, unused here");
        histogram->setDetails(details);
    });
    return panel;
}

} // namespace indt::ui

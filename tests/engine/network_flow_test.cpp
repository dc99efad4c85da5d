#include "support/fixtures.h"
#include "support/suite.h"

#include "views/narration.h"
#include "views/network_flow.h"

namespace indt::test {

/// A node's way through the networks, and a fit in words.
class NetworkFlowTest : public QObject {
    Q_OBJECT

    static TreePair firstPairOf(const Run& run) {
        return measured(reconstructionPair(lastMoment(run), 0), RowScope::All);
    }

    static std::vector<double> layerOf(const siren::Network& network, std::size_t layer,
                                       const std::vector<double>& inputs) {
        const siren::Block weights = network.shape.blocks()[2 * layer];
        const siren::Block biases = network.shape.blocks()[2 * layer + 1];
        std::vector<double> units;
        for (std::size_t unit = 0; unit < weights.rows; ++unit) {
            double sum = network.weights[biases.at(unit, 0)];
            for (std::size_t input = 0; input < inputs.size(); ++input)
                sum += network.weights[weights.at(unit, input)] * inputs[input];
            units.push_back(layer < 2 ? std::sin(network.shape.omega * sum) : sum);
        }
        return units;
    }

    /// Of the node's first word. The outer cells have no end, so there an output may lie further off.
    static double halfCellAt(const TreePair& pair, const NodePair& node) {
        std::vector<Word> words;
        appendWords(*pair.nodeOf(node, Original), pair.schema(), pair.moment.model->spec, words);
        const auto [cell, cells] = words.front();
        return cell == 0 || cell + 1 == cells ? 1 : 1.0 / cells;
    }

private slots:
    void theActivationsAreThoseOfTheWeights() {
        const TreePair pair = firstPairOf(fitted(sample("diabetes"), {.trees = 1, .depth = 3}));
        const NetworkFlow flow = flowOf(pair, *pair.comparison.find(5));
        QCOMPARE(flow.coordinate, "0101");
        const NetworkTrace& trace = flow.lanes[ThresholdHead].trace;
        std::vector<double> signal{0, 1, 0, 1};
        for (std::size_t layer = 0; layer < 3; ++layer) {
            signal = layerOf(pair.networks->front()[ThresholdHead], layer, signal);
            const std::vector<double>& traced = layer < 2 ? trace.layers[layer] : trace.outputs;
            QCOMPARE(traced.size(), signal.size());
            for (std::size_t unit = 0; unit < signal.size(); ++unit)
                VERIFY_CLOSE(traced[unit], signal[unit], 1e-9);
        }
    }

    void everyLaneOfAnExactFitMeetsItsTarget() {
        const auto classes = dataFrom(mixedCsv(Task::Classification));
        const std::array runs{fitted(classes, {.trees = 1}), fitted(classes, {.trees = 1, .vote = Vote::Soft}),
                              fitted(classes, {.trees = 2, .depth = 3}, {.method = Method::Shared}),
                              fitted(dataFrom(mixedCsv(Task::Regression)), {.trees = 1}, {.method = Method::Meta}),
                              fitted(dataFrom(mixedCsv(Task::Regression, 800)), {.trees = 1, .depth = 0})};
        QVERIFY(runs.back().fit->model->pages() > 1);
        for (const Run& run : runs) {
            const TreePair pair = firstPairOf(run);
            for (const NodePair& node :
                 std::span(pair.comparison.nodes).last(std::min<std::size_t>(pair.comparison.nodes.size(), 40))) {
                const NetworkFlow flow = flowOf(pair, node);
                const Head content = contentHeadOf(*pair.nodeOf(node, Original));
                QVERIFY(flow.lanes[content == LeafHead ? ThresholdHead : LeafHead].decoded.empty());
                for (const NetworkFlow::Lane& lane : {flow.lanes[FeatureHead], flow.lanes[content]}) {
                    const siren::Doubles& outputs = lane.trace.outputs;
                    QVERIFY(lane.right && !lane.decoded.empty() && lane.decoded == lane.truth);
                    if (lane.answer == NetworkFlow::Answer::Bits)
                        QVERIFY(std::ranges::equal(outputs, lane.wanted, [](double a, double b) { return a * b > 0; }));
                    else if (lane.answer == NetworkFlow::Answer::Number)
                        VERIFY_CLOSE(outputs[0], lane.wanted[0], halfCellAt(pair, node));
                    else if (depthOf(node.index) < run.fit->model->spec.depth)
                        QCOMPARE(lane.wanted[std::ranges::max_element(outputs) - outputs.begin()], 1.0);
                }
            }
        }
    }

    void theLanesOfAPoorFitErrWhereItsTreeDoes() {
        std::size_t wrong = 0;
        for (const int epochs : {0, 3, 60}) {
            const TreePair pair =
                firstPairOf(fitted(sample("wine"), {.trees = 1}, {.recipe = Recipe::Paper, .epochs = epochs}));
            for (const NodePair& node : pair.comparison.nodes) {
                const NetworkFlow flow = flowOf(pair, node);
                if (node.status == NodeStatus::Extra || node.status == NodeStatus::Missing) {
                    QCOMPARE(flow.remarks.at(0),
                             node.status == NodeStatus::Extra ? "The original lacks it." : "Decoding ends above it.");
                    continue;
                }
                QCOMPARE(flow.lanes[FeatureHead].right, node.status != NodeStatus::WrongFeature);
                QCOMPARE(flow.lanes[contentHeadOf(*pair.nodeOf(node, Original))].right,
                         node.status == NodeStatus::Exact);
                wrong += node.status == NodeStatus::Exact ? 0 : 1;
            }
        }
        VERIFY_AT_LEAST(wrong, 5U);
    }

    void theNarrationFollowsTheTree() {
        const auto after = [](int epochs, Recipe recipe) {
            const TreePair pair =
                firstPairOf(fitted(sample("iris"), {.trees = 1}, {.recipe = recipe, .epochs = epochs}));
            return QString::fromStdString(narrationOf(pair, epochs));
        };
        VERIFY_CONTAINS(after(0, Recipe::Paper), "have not learned");
        VERIFY_CONTAINS(after(1, Recipe::Paper), "of 15 nodes so far");
        VERIFY_CONTAINS(after(400, Recipe::Paper), "8 of 15 nodes exact"); // the leaves, and no threshold
        VERIFY_CONTAINS(after(400, Recipe::Exact), "the solve");
    }
};

const bool networkFlowRegistered = registerSuite<NetworkFlowTest>("network_flow");

} // namespace indt::test

#include "network_flow_test.moc"

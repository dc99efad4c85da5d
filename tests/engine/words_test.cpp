#include "support/suite.h"

#include "implicit/words.h"
#include "tree/shares.h"

#include <rapidcheck.h>

#include <numeric>

namespace indt::test {

class WordsTest : public QObject {
    Q_OBJECT

    static constexpr NetworkSpec spec{.listsShares = true, .placeBits = {0, 1, mostPlaceBits}};

    static constexpr NetworkSpec ofValues{.placeBits = {0, 0, placeBitsBetweenPoints}};

    static Schema schemaWith(std::size_t cuts, std::size_t classes) {
        Schema schema{.features = {{.cuts = std::vector<double>(cuts)}},
                      .vote = Vote::Soft,
                      .classes = std::vector<std::string>(classes)};
        std::iota(schema.features[0].cuts.begin(), schema.features[0].cuts.end(), 0.5);
        return schema;
    }

    static std::vector<std::pair<int, int>> cellsOf(const Node& node, const Schema& schema) {
        std::vector<Word> words;
        appendWords(node, schema, spec, words);
        std::vector<std::pair<int, int>> cells;
        cells.reserve(words.size());
        for (const Word& word : words)
            cells.emplace_back(word.cell, word.cells);
        return cells;
    }

    /// Outputs of any size on their targets' sides, and anything where there is no target.
    static std::vector<double> bitsOf(const Word& word, int count, Random& random) {
        std::vector<float> targets;
        word.appendTargets(count, targets);
        std::vector<double> outputs;
        outputs.reserve(targets.size());
        for (const float target : targets)
            outputs.push_back(target == 0 ? random.within(9) : target * (0.001 + 9 * random.unit()));
        return outputs;
    }

    /// The node as it is read from outputs that lie anywhere in their words' cells, or that give the words in binary.
    static Node readBack(const Node& node, const Schema& schema, Random& random, const NetworkSpec& own = spec) {
        std::vector<Word> words;
        appendWords(node, schema, own, words);
        RC_ASSERT(words.size() == wordCount(node, schema, own));
        RC_ASSERT(std::ssize(words) <= std::ptrdiff_t{1} << own.placeBits[contentHeadOf(node)]);
        Node read{.test = node.isLeaf() ? Test() : Test::atMost(0, 0)};
        WordReader reader;
        const bool binary = random.below(2) == 1;
        for (const Word& word : words) {
            const double output = word.centre() + random.within(0.99) / word.cells;
            RC_ASSERT(word.holds(output, 0));
            const auto outputs =
                binary ? bitsOf(word, binaryOutputs(contentHeadOf(node), schema), random) : std::vector{output};
            RC_ASSERT(reader.take(outputs, read, schema, own) == (&word != &words.back()));
        }
        return read;
    }

private slots:
    void spellsAsTheManualSays() {
        using Cells = std::vector<std::pair<int, int>>;
        QCOMPARE(cellsOf({.test = Test::atMost(0, 7.5)}, schemaWith(16'384, 2)), (Cells{{7, 16'384}}));
        QCOMPARE(cellsOf({.test = Test::atMost(0, 8'195.5)}, schemaWith(16'385, 2)), (Cells{{3, 4'096}, {2, 5}}));
        Node leaf;
        setShares(leaf, std::array{0.0, 0.0, 1.0, 0.0});
        QCOMPARE(cellsOf(leaf, schemaWith(1, 4)), (Cells{{6, 12}}));
        setShares(leaf, std::array{0.0, 0.25, 0.0, 0.75}); // 879 × 4,096 + 3,216 steps, and three times as many
        QCOMPARE(cellsOf(leaf, schemaWith(1, 4)),
                 (Cells{{4, 12}, {3'216, 4'096}, {879, 3'520}, {11, 12}, {1'456, 4'096}, {2'639, 3'520}}));
    }

    void aWordInBinaryHasItsHighestBitFirst() {
        std::vector<float> targets;
        Word{.cell = 6, .cells = 12}.appendTargets(6, targets);
        QCOMPARE(targets, (std::vector<float>{0, 0, -0.5, 0.5, 0.5, -0.5}));
        Node split{.test = Test::atMost(0, 0)};
        WordReader().take(std::array{1.0, 1.0, 1.0, 1.0}, split, schemaWith(12, 2), spec);
        QCOMPARE(split.number(), 11.5); // 15 is past the last cell
    }

    void anyCutComesBack() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random random(seed);
            const Schema schema = schemaWith(1 + random.below(3 * finestCells), 2);
            const std::vector<double>& cuts = schema.features[0].cuts;
            for (const double cut : {cuts.front(), cuts[random.below(cuts.size())], cuts.back()})
                RC_ASSERT(readBack({.test = Test::atMost(0, cut)}, schema, random).number() == cut);
        }));
    }

    void anyNumberBetweenTwoPointsComesBack() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random random(seed);
            const auto anyDouble = [&] {
                return (random.below(2) == 0 ? -1 : 1) * std::pow(10, random.within(random.below(2) == 0 ? 2 : 308));
            };
            std::array numbers{anyDouble(), random.below(8) == 0 ? 0 : anyDouble(), anyDouble()};
            std::ranges::sort(numbers);
            const Schema schema{
                .task = Task::Regression, .leafLevels = {numbers[0], numbers[2]}, .leavesBetweenLevels = true};
            for (const double number : {numbers[0], std::nextafter(numbers[0], infinity), numbers[1], numbers[2]})
                RC_ASSERT(readBack({.value = number}, schema, random, ofValues).value == number);
        }));
    }

    void fewDigitsTakeFewWords() {
        const Schema schema{.task = Task::Regression, .leafLevels = {240'800, 240'900}, .leavesBetweenLevels = true};
        QCOMPARE(wordCount({.value = 240'900}, schema, ofValues), 1U);
        QCOMPARE(wordCount({.value = 240'855}, schema, ofValues), 2U);
        QCOMPARE(wordCount({.value = 240'854.81289692235}, schema, ofValues), 5U);
    }

    void anyOutputsLeaveAValueWithinTheGrid() {
        const Schema schema{.task = Task::Regression,
                            .leafLevels = {-1e100, 1, std::nextafter(1.0, 2.0), 5},
                            .leavesBetweenLevels = true};
        QVERIFY(rc::check([&](std::uint64_t seed) {
            Random random(seed);
            Node leaf;
            WordReader reader;
            bool more = true;
            for (int place = 0; more && place < 12; ++place) {
                more = reader.take(std::array{random.below(8) == 0 ? missingValue : random.within(1.2)}, leaf, schema,
                                   ofValues);
                RC_ASSERT(leaf.value >= -1e100 && leaf.value <= 5);
            }
        }));
    }

    void anyProbabilitiesComeBack() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random random(seed);
            std::vector<double> counts(1 + random.below(1'000));
            for (std::size_t row = 1 + random.below(random.below(2) == 0 ? 3 : 3'000); row > 0; --row)
                ++counts[random.below(counts.size())];
            const double rows = std::reduce(counts.begin(), counts.end());
            for (double& count : counts)
                count /= rows;
            Node leaf;
            setShares(leaf, counts);
            RC_ASSERT(readBack(leaf, schemaWith(1, counts.size()), random).shares == leaf.shares);
        }));
    }

    void anyOutputsLeaveAValidLeaf() {
        const Schema schema = schemaWith(1, 5);
        QVERIFY(rc::check([&](std::uint64_t seed) {
            Random random(seed);
            Node leaf;
            WordReader reader;
            const auto output = [&] { return random.below(8) == 0 ? missingValue : random.within(1.2); };
            for (std::size_t place = 0; reader.take(std::array{output()}, leaf, schema, spec); ++place)
                RC_ASSERT(place < 3 * schema.classes.size());
            RC_ASSERT(!leaf.shares.empty() && leaf.shares.back().label < schema.classes.size());
            RC_ASSERT(std::ranges::adjacent_find(leaf.shares, std::greater_equal(), &Share::label) ==
                      leaf.shares.end());
            for (const Share& share : leaf.shares)
                RC_ASSERT(share.probability > 0 && share.probability <= 1);
        }));
    }
};

const bool wordsRegistered = registerSuite<WordsTest>("words");

} // namespace indt::test

#include "words_test.moc"

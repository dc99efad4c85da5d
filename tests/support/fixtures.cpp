#include "support/fixtures.h"

#include "base/files.h"
#include "base/output_file.h"
#include "base/random.h"
#include "base/text.h"
#include "formats/run_file.h"
#include "workflow/file_query.h"

#include <QApplication>
#include <QTemporaryDir>

namespace indt::test {

int runWithoutDisplay(int argc, char** argv, const std::function<int(int, char**)>& body) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("XDG_CONFIG_HOME", scratchFile("").c_str());
    qputenv("XDG_RUNTIME_DIR", scratchFile("").c_str());
    if (!qEnvironmentVariableIsSet("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=1 max_success=60");
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("indt");
    QApplication::setStyle("Fusion");
    return body(argc, argv);
}

std::string projectFile(const std::string& name) {
    return INDT_ROOT "/" + name;
}

std::string publicFile(const std::string& name) {
    return INDT_PUBLIC_DATA "/" + name;
}

std::string scratchFile(const std::string& name) {
    static const QTemporaryDir folder;
    return folder.path().toStdString() + "/" + name;
}

std::string writeScratch(const std::string& name, std::string_view content) {
    writeFile(scratchFile(name), content);
    return scratchFile(name);
}

QString contentOf(const std::string& path) {
    return QString::fromStdString(readFile(path, std::uint64_t{1} << 30U));
}

Table tableFrom(const std::string& text, const ReadingOptions& options) {
    return readTable(InputFile::holding(text, "test.csv"), options);
}

std::shared_ptr<const Dataset> dataFrom(const std::string& text, const ReadingOptions& options) {
    return std::make_shared<const Dataset>(makeDataset(tableFrom(text, options)));
}

std::shared_ptr<const Dataset> dataIn(const std::string& path, const ReadingOptions& options) {
    return std::make_shared<const Dataset>(makeDataset(readTable(path, options)));
}

std::shared_ptr<const Dataset> sample(const std::string& name) {
    return dataIn(projectFile("resources/samples/" + name + ".csv"));
}

std::shared_ptr<const Dataset> paperSet(const std::string& name) {
    return dataIn(publicFile("data/paper/" + name + ".csv"));
}

std::string mixedCsv(Task task, int rows) {
    Random random(5);
    std::string csv = "size,colour,weight,answer\n";
    for (int row = 0; row < rows; ++row) {
        const double size = random.within(10);
        const std::size_t colour = random.below(4);
        const double weight = random.unit() < 0.15 ? missingValue : std::round(50 * random.unit());
        const double value = size + (colour == 1 ? 6 : 0) + (std::isnan(weight) ? -7 : weight / 10) + random.normal();
        csv += fixedText(size, 2) + "," + std::array{"blue", "red", "green", ""}[colour] + "," +
               (std::isnan(weight) ? "?" : exactText(weight)) + "," +
               (task == Task::Regression ? fixedText(value, 3)
                : value < 0              ? "low"
                : value < 7              ? "middle"
                                         : "high") +
               "\n";
    }
    return csv;
}

std::string awkwardCsv() {
    std::string csv = "\"<b>&\"\"x\\\",年龄,=1+1\n";
    for (int row = 0; row < 80; ++row)
        csv += std::string(row % 3 == 0 ? "'); x #" : "plain") + "," + std::to_string(row * 37 % 50) + "," +
               (row % 3 == 0         ? "=cmd()"
                : row * 37 % 50 < 25 ? "<=50K"
                                     : "high") +
               "\n";
    return csv;
}

std::string numericCsv(std::size_t rows, std::size_t columns) {
    Random random(9);
    std::string csv;
    for (std::size_t column = 0; column < columns; ++column)
        csv += "x" + std::to_string(column + 1) + ",";
    csv += "class\n";
    for (std::size_t row = 0; row < rows; ++row) {
        double lean = 0.3 * random.normal();
        for (std::size_t column = 0; column < columns; ++column) {
            const double value = random.within(1);
            lean += column < 3 ? value : 0;
            csv += fixedText(value, 5) + ",";
        }
        csv += lean > 0 ? "up\n" : "down\n";
    }
    return csv;
}

std::shared_ptr<const Dataset> withOtherHeldOutRows(const TrainedForest& forest) {
    auto data = std::make_shared<Dataset>(*forest.data);
    for (Values* column : {&data->target, &data->values.columns.front()}) {
        std::vector<double> values = **column;
        for (const Row row : forest.split.heldOut)
            values[row] = 1000.0 + row;
        *column = std::make_shared<const std::vector<double>>(values);
    }
    return data;
}

Run fitted(const std::shared_ptr<const Dataset>& data, const ForestOptions& forest, const FitOptions& fitting) {
    return fitRun(trainForest(data, forest), fitting);
}

Run reopened(const Run& run) {
    saveRun(run, scratchFile("reopened.indt"));
    return openRun(scratchFile("reopened.indt"));
}

std::vector<double> predicted(const Run& run, Side side, const std::string& path) {
    return answer(readQuery(run, path, readingForNewRows(run)), run.trees(side)).values;
}

std::string csvOf(const Run& run, const std::vector<double>& answers) {
    return answersCsv({run.forest, {run.forest->data->values}}, {answers});
}

bool sameForest(const Forest& a, const Forest& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), sameTree);
}

} // namespace indt::test

#include "indt/model.h"

#include "formats/run_file.h"
#include "reading/table_reader.h"
#include "tree/wording.h"
#include "workflow/evaluation.h"
#include "workflow/file_query.h"
#include "workflow/training.h"

namespace indt {

Model::Model(Run run) : run_(std::make_shared<const Run>(std::move(run))) {}

Model Model::fit(const std::string& dataFile, const ModelOptions& options) {
    auto data = std::make_shared<const Dataset>(makeDataset(readTable(dataFile, {.target = options.target})));
    const Run forest =
        trainForest(data, {.trees = options.trees, .depth = options.depth, .seed = options.seed}, options.threads);
    return Model(fitRun(forest, {}, options.threads));
}

Model Model::open(const std::string& runFile) {
    return Model(openRun(runFile));
}

void Model::save(const std::string& runFile) const {
    saveRun(*run_, runFile);
}

std::size_t Model::trees() const {
    return run_->forest->trees.size();
}

std::size_t Model::exactTrees() const {
    return run_->fit ? exactnessOf(run_->forest->trees, run_->reconstruction->trees).trees : 0;
}

double Model::score() const {
    const Evaluation evaluation = evaluate(*run_);
    return evaluation.reconstructed.value_or(evaluation.original).forest;
}

std::vector<std::string> Model::predict(const std::string& dataFile) const {
    std::vector<std::string> answers;
    const Query query = readQuery(*run_, dataFile, readingForNewRows(*run_));
    for (const double value : answer(query, run_->trees(run_->defaultSide())).values)
        answers.push_back(describePrediction(run_->forest->schema, value, allDigits));
    return answers;
}

} // namespace indt

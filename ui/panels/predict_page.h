#pragma once

#include "diagram/pair_view.h"
#include "panels/notice.h"
#include "panels/reading_controls.h"
#include "panels/row_form.h"
#include "state/answers_model.h"
#include "state/predictor.h"

#include <QStackedWidget>

namespace indt::ui {

/// New rows, from a file or typed, with their answers, their scores and their paths through a tree.
class PredictPage : public QWidget {
    Q_OBJECT

public:
    PredictPage(Document& document, const JobChoice& choice);

    Predictor& predictor() { return *predictor_; }
    PairView& view() { return *view_; }

signals:
    /// For the chosen row.
    void reasonsWanted();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeControls();
    QWidget* makeRows();
    QWidget* makeDiagram();
    void typeRow();
    /// A column that has not been typed in yet has the first row of the model's data.
    void goOnTyping();
    void beginTyping(TypedRow cells);
    void listModels();
    void refresh();
    void refreshDiagram();
    void askWhichToSave();
    void save(Side side);

    Document& document_;
    const JobChoice& choice_;
    Predictor* predictor_;
    PairView* view_;
    RowForm* form_;
    std::string typedSource_; ///< the data file of the model that the form's cells are for
    AnswersModel* answers_ = new AnswersModel;
    QTableView* table_ = makeTable({"answers", "Rows and their answers", ""}, answers_);
    QLabel* hint_ = makeParagraph("predictHint", Role::Hint);
    QStackedWidget* rows_ = new QStackedWidget;
    QComboBox* model_ = makeCombo({"predictWith", "Predict with", "Which of your results gives the answers."}, {});
    QWidget* modelChoice_ = holding(inRow({makeLabel(" With"), model_}));
    ReadingControls* reading_ = nullptr;
    QPushButton* unfold_ = nullptr;
    std::optional<Predictor::File> lastFile_;
    QPushButton* back_ =
        makeButton({"backToRows", "Back to the file", "Show the rows of the file again."}, Emphasis::Link);
    QPushButton* save_ =
        makeButton({"saveAnswers", "Save the answers…",
                    "Save the rows with their answers and probabilities, as CSV, in the order shown."});
    QLabel* file_ = makeLabel({}, Role::Hint);
    Notice* problem_ = new Notice("predictProblem", Role::Failure);
    Notice* warnings_ = new Notice("predictWarnings", Role::Warning);
    QSpinBox* tree_ =
        makeSpin({"predictTree", "Path in tree", "Which tree to light the chosen row's path in."}, 1, 1, 1);
    QLabel* role_ = makeLabel({}, Role::Hint);
    QWidget* treeChoice_ = nullptr;
    Legend* legend_ = new Legend;
};

} // namespace indt::ui

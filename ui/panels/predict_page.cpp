#include "panels/predict_page.h"

#include "base/output_file.h"
#include "base/text.h"
#include "look/file_dialogs.h"
#include "panels/answer_panel.h"
#include "tree/wording.h"

#include <QFileInfo>
#include <QHeaderView>
#include <QMenu>
#include <QSplitter>

namespace indt::ui {

PredictPage::PredictPage(Document& document, const JobChoice& choice)
    : document_(document), choice_(choice), predictor_(new Predictor(document, choice)),
      view_(new PairView(*predictor_)), form_(new RowForm("typedCell", 2)) {
    setObjectName("predictPage");
    QWidget* controls = makeControls(); // first, for the order of the Tab key
    auto* left = new QSplitter(Qt::Vertical);
    left->addWidget(makeRows());
    left->addWidget(makeDiagram());
    left->setSizes({230, 430});
    left->setCollapsible(0, false);
    auto* answer = new AnswerPanel(*predictor_, document);
    connect(&answer->reasonsLink(), &QPushButton::clicked, this, &PredictPage::reasonsWanted);
    QScrollArea* side = scrolling(answer);
    side->setFixedWidth(fontMetrics().averageCharWidth() * 48);
    side->setFocusPolicy(Qt::TabFocus);
    side->setAccessibleName("The answer and the scores");
    QWidget* both = holding(inRow({left, side}));
    QVBoxLayout* column = inColumn({controls, both});
    column->setContentsMargins(6, 5, 0, 2);
    column->setSpacing(5);
    column->setStretchFactor(both, 1);
    setLayout(column);
    predictor_->setParent(this); // after the views, so that it outlives them

    connect(&document, &Document::resultsChanged, this, &PredictPage::listModels);
    connect(&choice, &JobChoice::changed, this, &PredictPage::listModels);
    connect(&document, &Document::opened, this, [this] { lastFile_.reset(); });
    connect(predictor_, &Predictor::runChanged, this, &PredictPage::listModels);
    connect(predictor_, &Predictor::runChanged, this, [this] {
        if (predictor_->run().forest && std::holds_alternative<TypedRow>(predictor_->source()))
            goOnTyping();
    });
    connect(form_, &RowForm::edited, this, [this] { predictor_->setSource(form_->cells()); });
    connect(predictor_, &Predictor::changed, this, &PredictPage::refresh);
    connect(predictor_, &Predictor::pairChanged, this, &PredictPage::refreshDiagram);
    refresh();
}

QWidget* PredictPage::makeControls() {
    QPushButton* open = makeButton({"openRows", "Open rows…", "Open a file of rows to predict."}, Emphasis::Primary);
    QPushButton* type = makeButton(
        {"typeRow", "Type a row", "Change the selected row, or fill in a new one, and see its answer as you type."});
    connect(open, &QPushButton::clicked, this, [this] {
        askToOpen(window(), "Open rows to predict", {dataFilter},
                  [this](const QString& path) { predictor_->setSource(Predictor::File{path.toStdString()}); });
    });
    connect(type, &QPushButton::clicked, this, &PredictPage::typeRow);
    connect(back_, &QPushButton::clicked, this,
            [this] { predictor_->setSource(lastFile_.value_or(Predictor::File())); });
    connect(model_, &QComboBox::activated, this,
            [this] { predictor_->setKind(static_cast<ResultKind>(model_->currentData().toInt())); });
    connect(save_, &QPushButton::clicked, this, &PredictPage::askWhichToSave);
    model_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    file_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    reading_ = new ReadingControls(predictor_->reading(), {"target", "rename"});
    unfold_ = disclosureFor("moreReading", reading_, "Reading options");
    QHBoxLayout* row = inRow({open, type, modelChoice_, back_, file_, unfold_, save_});
    row->setStretchFactor(file_, 1);
    QVBoxLayout* column = inColumn({holding(row), reading_});
    column->setContentsMargins(0, 0, 6, 0);
    return holding(column);
}

void PredictPage::typeRow() {
    const auto* file = std::get_if<Predictor::File>(&predictor_->source());
    if (file != nullptr)
        lastFile_ = *file;
    const std::optional<Row> row = predictor_->row();
    const auto found = predictor_->found();
    if (file != nullptr && found && row)
        beginTyping(typedRowOf(found->query.rows, *row, *found->run.forest->data));
    else
        goOnTyping();
}

void PredictPage::goOnTyping() {
    const Dataset& data = *predictor_->run().forest->data;
    TypedRow cells = typedSource_ == data.source ? form_->cells() : TypedRow();
    cells.merge(typedRowOf({data.values}, 0, data));
    beginTyping(std::move(cells));
}

void PredictPage::beginTyping(TypedRow cells) {
    const std::shared_ptr<const Dataset> data = predictor_->run().forest->data;
    typedSource_ = data->source;
    form_->showRow(data, std::move(cells));
    predictor_->setSource(form_->cells());
}

QWidget* PredictPage::makeRows() {
    answers_->setParent(table_);
    hint_->setAlignment(Qt::AlignCenter);
    for (QWidget* widget : std::initializer_list<QWidget*>{hint_, table_, form_})
        rows_->addWidget(widget);
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& row) {
        if (row.isValid())
            predictor_->showRow(answers_->order()[row.row()]);
    });
    table_->horizontalHeader()->setSortIndicator(-1, Qt::DescendingOrder);
    table_->horizontalHeader()->setSortIndicatorClearable(true);
    table_->setSortingEnabled(true);
    connect(table_->horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, [this] { table_->selectRow(0); });
    QVBoxLayout* column = inColumn({rows_, problem_, warnings_}); // below, so that no field moves under the pointer
    column->setStretchFactor(rows_, 1);
    return holding(column);
}

QWidget* PredictPage::makeDiagram() {
    named(view_, {"predictDiagram", "The chosen row's path", ""});
    view_->keepToRowPath();
    tree_->setKeyboardTracking(false);
    tree_->setWrapping(true);
    connect(tree_, &QSpinBox::valueChanged, this, [this](int number) { predictor_->showTree(number - 1); });
    treeChoice_ = holding(inRow({makeLabel("Path in tree"), tree_, role_, nullptr}));
    QVBoxLayout* column = inColumn({treeChoice_, view_, legend_});
    column->setSpacing(4);
    column->setStretchFactor(view_, 1);
    return holding(column);
}

void PredictPage::listModels() {
    model_->clear();
    for (const ResultKind kind : document_.results().made())
        model_->addItem(shown(capitalised(nameOf(kind).toStdString())), static_cast<int>(kind));
    model_->setCurrentIndex(model_->findData(static_cast<int>(predictor_->kind())));
    modelChoice_->setVisible(model_->count() > 1 && !choice_.is(WindowJob::FindTree));
}

void PredictPage::refresh() {
    const auto& found = predictor_->found();
    const auto* file = std::get_if<Predictor::File>(&predictor_->source());
    const bool typed = std::holds_alternative<TypedRow>(predictor_->source());
    if (const auto listed = file != nullptr ? found : nullptr; listed != answers_->found()) {
        answers_->setFound(listed);
        table_->sortByColumn(-1, Qt::DescendingOrder);
        fitColumns(*table_);
        table_->selectRow(0);
    }
    rows_->setCurrentWidget(typed ? static_cast<QWidget*>(form_) : found ? static_cast<QWidget*>(table_) : hint_);
    hint_->setText(
        predictor_->isReading() ? "Reading and predicting… Esc stops."
        : !predictor_->problem().isEmpty()
            ? "The options above set how the file is read."
            : "Open a file of new rows, or type one.\nIf the file has the target too, the answers are scored.");
    const QString name = file != nullptr ? QFileInfo(QString::fromStdString(file->path)).fileName() : "";
    file_->setText(file != nullptr && found ? " " + name + shown(": " + counted(found->query.features.rows(), "row"))
                                            : " " + name);
    problem_->setText(predictor_->problem());
    reading_->showSheets(predictor_->sheets());
    if (file != nullptr && !predictor_->problem().isEmpty())
        unfold_->setChecked(true);
    back_->setVisible(typed && lastFile_);
    warnings_->setText(found ? shown(shortened(joined(found->query.rows.warnings, " "), 400)) : "");
    save_->setEnabled(found != nullptr);
}

void PredictPage::refreshDiagram() {
    const auto& pair = predictor_->pair();
    const bool twice =
        pair && pair->kind != PairKind::Alone && sameTree(pair->trees[Original], pair->trees[Reconstructed]);
    const bool isToRead = pair && pair->isToRead;
    const ColourBy colourBy = isToRead ? ColourBy::LeafAnswer : ColourBy::ReroutedRows;
    view_->setDiagramStyle({.colourBy = colourBy, .direction = Direction::Compact, .merged = twice, .shape = 3});
    const int trees = pair ? static_cast<int>(pair->moment.forest->trees.size()) : 1;
    const QSignalBlocker quiet(tree_);
    if (trees != tree_->maximum()) {
        tree_->setMaximum(trees);
        tree_->setSuffix(" of " + QString::number(trees));
    }
    tree_->setValue(static_cast<int>(predictor_->tree()) + 1);
    role_->setText(pair ? shown(describeRole(pair->schema(), pair->places[Original])) : "");
    treeChoice_->setVisible(trees > 1);
    legend_->setItems(pair ? legendOf(*pair, colourBy, theme()) : LegendItems());
}

void PredictPage::askWhichToSave() {
    if (!predictor_->found()->run.fit) {
        save(Original);
        return;
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction("Of the &reconstruction…", this, [this] { save(Reconstructed); })
        ->setObjectName("saveReconstructedAnswers");
    menu->addAction("Of the &original…", this, [this] { save(Original); })->setObjectName("saveOriginalAnswers");
    menu->popup(save_->mapToGlobal(save_->rect().bottomLeft()));
}

void PredictPage::save(Side side) {
    const auto found = predictor_->found();
    if (!found || side >= found->answers.size())
        return;
    const Rows order = answers_->found() == found ? answers_->order() : Rows();
    askToSave(window(), "Save the answers", "answers", {"csv"},
              [this, found, side, order](const QString& path, std::size_t) {
                  document_.write(path, [found, side, order](const std::string& file) {
                      writeFile(file, answersCsv(found->query, found->answers[side], order));
                  });
              });
}

void PredictPage::showEvent(QShowEvent* /*event*/) {
    predictor_->setWatched(true);
}

void PredictPage::hideEvent(QHideEvent* /*event*/) {
    predictor_->setWatched(false);
}

void PredictPage::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange && treeChoice_ != nullptr)
        refreshDiagram();
}

} // namespace indt::ui

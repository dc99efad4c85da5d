#include "window/start_page.h"

#include "look/widgets.h"
#include "reading/source/data_file.h"
#include "window/job_switch.h"

#include <QDir>
#include <QFileInfo>
#include <QListWidget>
#include <QSettings>

namespace indt::ui {
namespace {

struct Sample {
    const char* file;
    const char* title;
    const char* about;
};

constexpr std::array<Sample, 5> samples{{
    {"iris", "Iris", "150 flowers of 3 species. R. A. Fisher."},
    {"wine", "Wine", "178 wines of 3 cultivars. M. Forina and others."},
    {"breast_cancer", "Breast cancer", "569 biopsies, 30 columns. W. Wolberg, N. Street and O. Mangasarian."},
    {"diabetes", "Diabetes", "442 patients, regression. B. Efron, T. Hastie, I. Johnstone and R. Tibshirani."},
    {"diagonal", "Diagonal", "600 generated points. Train with and without the PCA rotation."},
}};

} // namespace

QStringList recentFiles() {
    return QSettings().value("recent").toStringList();
}

void rememberFile(const QString& path) {
    constexpr int mostRecent = 8;
    // Not by QFileInfo, to which a leading colon means a resource.
    const QString whole = QDir::cleanPath(path.startsWith('/') ? path : QDir::currentPath() + '/' + path);
    if (!QFileInfo(whole).isFile()) // a sample, or a name that a QString cannot hold
        return;
    QStringList files = recentFiles();
    files.prepend(whole);
    files.removeDuplicates();
    QSettings().setValue("recent", files.mid(0, mostRecent));
}

StartPage::StartPage(JobChoice& choice)
    : recent_(named(new QListWidget, {"recent", "Recent files", ""})),
      recentHeading_(makeLabel("Recent", Role::Heading)) {
    QLabel* icon = makeLabel();
    icon->setPixmap(QIcon(":/icons/indt.svg").pixmap(64));
    QPushButton* open =
        makeButton({"open", "Open a data set or a run…", "A CSV or other text table, or a saved .indt run (Ctrl+O)."},
                   Emphasis::Primary);
    open->setMinimumHeight(38);
    recent_->setMinimumHeight(50);
    recent_->setMaximumHeight(130);
    recent_->setTextElideMode(Qt::ElideMiddle);
    recent_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    QWidget* title = holding(
        inRow({icon,
               holding(inColumn(
                   {makeLabel("Implicit Neural Decision Trees", Role::Title),
                    makeLabel("Choose a job, and open your data. You can change the job at any time.", Role::Hint)})),
               nullptr}));
    title->layout()->setSpacing(16);
    QVBoxLayout* column =
        inColumn({nullptr, title, makeJobCards(choice),
                  holding(inRow({open, makeLabel("  or drop a file on this window", Role::Hint), nullptr})),
                  makeLabel("Samples", Role::Heading), makeSamples(), recentHeading_, recent_, nullptr});
    column->setSpacing(10);
    setLayout(inRow({nullptr, holding(column), nullptr}));

    connect(open, &QPushButton::clicked, this, &StartPage::openRequested);
    for (const auto chosen : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(recent_, chosen, this, [this](const QListWidgetItem* item) { emit fileChosen(item->text()); });
}

QWidget* StartPage::makeSamples() {
    auto* grid = new QGridLayout;
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setColumnStretch(1, 1);
    grid->setHorizontalSpacing(12);
    for (const Sample& sample : samples) {
        QPushButton* button = makeButton({sample.file, sample.title, sample.about});
        connect(button, &QPushButton::clicked, this,
                [this, sample] { emit fileChosen(shown(builtInFolder) + sample.file + ".csv"); });
        const int row = grid->rowCount();
        grid->addWidget(button, row, 0);
        grid->addWidget(makeLabel(sample.about, Role::Hint), row, 1);
    }
    return holding(grid);
}

void StartPage::showEvent(QShowEvent* /*event*/) {
    recent_->clear();
    recent_->addItems(recentFiles());
    for (QWidget* part : std::array<QWidget*, 2>{recent_, recentHeading_})
        part->setVisible(recent_->count() > 0);
}

} // namespace indt::ui
